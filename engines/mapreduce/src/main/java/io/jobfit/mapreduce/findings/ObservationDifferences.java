package io.jobfit.mapreduce.findings;

import io.jobfit.contract.Stamps;
import io.jobfit.core.findings.Regressions;
import io.jobfit.core.run.JobRun;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import java.util.List;
import java.util.stream.Stream;

/** How two runs of a MapReduce job differ. */
final class ObservationDifferences implements Regressions.Differences<Observation> {
  private static final double USUAL_DRIFT = 1.25;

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
    return ContainerMemory.gbSeconds(observed.run());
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
    if (before.run().conf() == null || after.run().conf() == null) {
      return List.of();
    }
    // Hive and Pig choose a stage's reducers anew for each night's input.
    boolean planned =
        after.run().isScriptStage()
            && Math.abs(Math.log((1.0 + after.run().reduces()) / (1.0 + before.run().reduces())))
                < Math.log(USUAL_DRIFT);
    return Stream.of(Setting.values())
        .filter(
            setting ->
                before.settings().get(setting) != after.settings().get(setting)
                    && setting != Setting.INPUT_FILES
                    && setting != Setting.WISHED_MAPS
                    && !(planned && setting == Setting.REDUCES))
        .map(
            setting ->
                "%s went from %s to %s"
                    .formatted(
                        setting.key(after.run().generation()),
                        value(before, setting),
                        value(after, setting)))
        .toList();
  }

  private static String value(Observation observed, Setting setting) {
    String key = Changes.keyIn(observed.conf(), setting, observed.run().generation());
    return key == null ? "the default" : String.valueOf(observed.conf().text(key));
  }
}
