package io.jobfit.core.sitewide;

import io.jobfit.core.run.Submitter;
import java.io.Serializable;
import java.util.List;

/**
 * A family or script that must set its present values itself, before the site file changes.
 *
 * @param unitKey the script's key, or the family's if it is no stage of a script
 */
public record SiteException(
    String cluster,
    String executionEngine,
    String side,
    String unitKey,
    String jobName,
    String user,
    Submitter submitter,
    String reason,
    List<SettingValue> lines)
    implements Serializable {

  /** One value for the job to set. */
  public record SettingValue(String setting, String value) implements Serializable {}

  public SiteException {
    lines = List.copyOf(lines);
  }

  SiteException because(String why) {
    return new SiteException(
        cluster, executionEngine, side, unitKey, jobName, user, submitter, why, lines);
  }
}
