package io.jobfit.mapreduce.findings;

import io.jobfit.contract.Stamps;
import io.jobfit.core.diff.RunPair;
import io.jobfit.core.findings.Regressions;
import io.jobfit.core.run.JobRun;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import java.util.List;

/** How two runs of a MapReduce job differ. */
final class ObservationDifferences implements Regressions.Differences<Observation> {

  @Override
  public JobRun run(Observation observed) {
    return observed.run();
  }

  @Override
  public double seconds(Observation observed) {
    return observed.seconds();
  }

  @Override
  public double gbSeconds(Observation observed) {
    return ContainerMemory.gbSecondsWithMaster(observed.run());
  }

  @Override
  public double inputGrowth(Observation before, Observation after) {
    return after.inputRatioTo(before);
  }

  @Override
  public boolean codeChanged(Observation before, Observation after) {
    String was = before.conf().text(Stamps.CODE);
    String is = after.conf().text(Stamps.CODE);
    return was != null && is != null && !is.equals(was);
  }

  @Override
  public List<String> settings(Observation before, Observation after) {
    return MapReduceRunPairs.settings(
            before.run(), before.settings(), after.run(), after.settings())
        .stream()
        .map(RunPair.SettingDifference::describe)
        .toList();
  }
}
