package io.jobfit.publish.report;

import com.google.common.collect.Lists;
import io.jobfit.core.cost.JobLabel;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the report has of one team's runs of a family. A run is shown only to its own team.
 *
 * @param ids of all of them, separated by spaces
 * @param latest the newest few in production
 */
public record FamilyRuns(RunSummary first, String ids, List<RunSummary> latest)
    implements Serializable {
  private static final int SHOWN = 15;

  /** From the runs of one tuning unit. */
  public static List<FamilyRuns> of(List<RunSummary> runs, Teams teams) {
    return runs.stream()
        .sorted(RunSummary.OLDEST_FIRST)
        .collect(Collectors.groupingBy(run -> run.family() + "\0" + teams.teamOf(JobLabel.of(run))))
        .values()
        .stream()
        .map(
            family ->
                new FamilyRuns(
                    family.get(0),
                    family.stream().map(RunSummary::jobId).collect(Collectors.joining(" ")),
                    Lists.reverse(family).stream()
                        .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
                        .limit(SHOWN)
                        .toList()))
        .toList();
  }
}
