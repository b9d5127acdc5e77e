package io.jobfit.core.cost;

import java.io.Serializable;

/**
 * What some runs used, with their masters and however they ended.
 *
 * @param unmeasuredRuns those whose history does not show their memory, which {@code gbHours} lacks
 * @param failedGbHours the part of {@code gbHours} in runs that failed or were killed
 * @param avoidableGbHours the part that the open advice would have saved
 * @param savedGbHours what they would have used on top, without the advice that they had
 */
public record Usage(
    long runs,
    long unmeasuredRuns,
    double gbHours,
    double vcoreHours,
    double failedGbHours,
    double avoidableGbHours,
    double savedGbHours)
    implements Serializable {
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        runs + other.runs,
        unmeasuredRuns + other.unmeasuredRuns,
        gbHours + other.gbHours,
        vcoreHours + other.vcoreHours,
        failedGbHours + other.failedGbHours,
        avoidableGbHours + other.avoidableGbHours,
        savedGbHours + other.savedGbHours);
  }
}
