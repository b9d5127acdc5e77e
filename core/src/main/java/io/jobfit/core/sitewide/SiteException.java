package io.jobfit.core.sitewide;

import io.jobfit.core.run.Submitter;
import java.io.Serializable;
import java.util.List;

/**
 * A family or script that must set its present values itself, before the site file changes.
 *
 * @param subject the script's key, or the family's if it is no stage of a script
 */
public record SiteException(
    String cluster,
    String executionEngine,
    String side,
    String subject,
    String jobName,
    String user,
    Submitter engine,
    String reason,
    List<Line> lines)
    implements Serializable {

  /** One value for the job to set. */
  public record Line(String setting, String value) implements Serializable {}

  public SiteException {
    lines = List.copyOf(lines);
  }

  SiteException because(String why) {
    return new SiteException(
        cluster, executionEngine, side, subject, jobName, user, engine, why, lines);
  }
}
