package io.jobfit.dag.findings;

import io.jobfit.core.diff.RunPair;
import io.jobfit.core.findings.Regressions;
import io.jobfit.core.run.JobRun;
import io.jobfit.dag.run.DagRun;
import java.util.List;
import java.util.Objects;

/** How two runs of a DAG differ. */
final class DagRunDifferences implements Regressions.Differences<DagRun> {
  @Override
  public List<String> settings(DagRun before, DagRun after) {
    return DagRunPairs.settings(before, after).stream()
        .map(RunPair.SettingDifference::describe)
        .toList();
  }

  @Override
  public double inputGrowth(DagRun before, DagRun after) {
    return before.inputRecords() > 0 ? after.inputRecords() / before.inputRecords() : 1;
  }

  @Override
  public JobRun run(DagRun run) {
    return run;
  }

  @Override
  public double seconds(DagRun run) {
    return run.dag().durationMs() / 1000.0;
  }

  @Override
  public double gbSeconds(DagRun run) {
    return Objects.requireNonNullElse(run.gbSeconds(), 0.0);
  }
}
