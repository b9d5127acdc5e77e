package io.jobfit.core.sitewide;

import io.jobfit.core.advice.ReportingPeriod;
import java.io.Serializable;
import java.util.List;

/**
 * New values in a cluster's site file, for one type of task.
 *
 * @param gbHoursUsed the memory used by tasks that inherit their container size, over the period
 * @param gbHoursSaved how much less they would have used, the exceptions' tasks left as they were
 * @param days of the cluster's {@link ReportingPeriod}
 * @param jobs the families and scripts that can take the values
 * @param exceptions those that cannot, each of which has an {@link SiteException}
 */
public record SiteAdvice(
    String cluster,
    String executionEngine,
    String side,
    List<SettingChange> lines,
    double gbHoursUsed,
    double gbHoursSaved,
    double days,
    long jobs,
    long exceptions)
    implements Serializable {

  /**
   * One value to change.
   *
   * @param current empty if no file sets it
   */
  public record SettingChange(String setting, String current, String recommended)
      implements Serializable {}

  public SiteAdvice {
    lines = List.copyOf(lines);
  }

  /** The same advice, for another cluster. */
  public SiteAdvice in(String other) {
    return new SiteAdvice(
        other, executionEngine, side, lines, gbHoursUsed, gbHoursSaved, days, jobs, exceptions);
  }

  public double gbHoursSavedPerDay() {
    return gbHoursSaved / days;
  }

  /** The line of policy that allows it after so short a history. */
  public String policyLine() {
    return "site_defaults_after_days: " + (int) days;
  }
}
