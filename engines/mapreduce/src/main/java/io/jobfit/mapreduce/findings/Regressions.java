package io.jobfit.mapreduce.findings;

import io.jobfit.contract.Stamps;
import io.jobfit.core.Medians;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.Finding.FindingType;
import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a family has become slower than it was, and what changed. */
final class Regressions {
  private static final double SLOWER = 1.25;

  /** With the same settings it takes more to rule out a slow night. */
  private static final double SLOWER_AS_SET = 1.5;

  private static final double LEAST_SECONDS = 5;
  private static final int LEAST_EARLIER_AS_SET = 3;

  private Regressions() {}

  /**
   * Given its latest successful runs, oldest first, without those that another finding explains.
   */
  static Optional<Finding> of(List<Observation> runs) {
    int last = runs.size() - 1;
    int since = last;
    while (since > 0 && changes(runs.get(since - 1), runs.get(last)).isEmpty()) {
      since--;
    }
    Optional<Finding> sinceChanged = since > 0 ? compare(runs, since, SLOWER) : Optional.empty();
    int alike = last - since;
    return sinceChanged.isEmpty() && alike >= LEAST_EARLIER_AS_SET
        ? compare(runs.subList(since, last + 1), alike, SLOWER_AS_SET)
        : sinceChanged;
  }

  private static Optional<Finding> compare(List<Observation> runs, int since, double slower) {
    List<Observation> earlier = runs.subList(0, since);
    List<Observation> lately = runs.subList(since, runs.size());
    double then = Medians.of(earlier, Observation::seconds);
    double now = Medians.of(lately, Observation::seconds);
    boolean oneUsualRun =
        lately.size() == 1 && earlier.stream().anyMatch(run -> run.seconds() * 1.1 >= now);
    if (now < slower * then || now - then < LEAST_SECONDS || oneUsualRun) {
      return Optional.empty();
    }
    Observation before = earlier.get(since - 1);
    Observation after = lately.get(lately.size() - 1);
    List<String> changes = new ArrayList<>(changes(before, after));
    double growth = after.inputRatioTo(before);
    boolean byData = growth >= Math.sqrt(now / then);
    boolean bySetting = !byData && !changes.isEmpty();
    String code = after.conf().text(Stamps.CODE);
    boolean byCode =
        code != null
            && before.conf().text(Stamps.CODE) != null
            && !code.equals(before.conf().text(Stamps.CODE));
    if (byCode) {
      changes.add("its code");
    }
    if (growth > 1.1) {
      changes.add("the input grew by " + Quantity.percent(growth - 1));
    }
    double addedGbSeconds =
        Medians.of(lately, one -> ContainerMemory.gbSeconds(one.run()))
            - Medians.of(earlier, one -> ContainerMemory.gbSeconds(one.run()));
    return Optional.of(
        new Finding(
            FindingType.REGRESSION,
            null,
            byData
                ? FixType.DATA
                : bySetting ? FixType.SETTING : byCode ? FixType.CODE : FixType.UNKNOWN,
            now - then,
            Math.max(0, addedGbSeconds),
            "Since %s it takes %s, where it took %s. %s."
                .formatted(
                    lately.get(0).run().jobId(),
                    Quantity.seconds(now),
                    Quantity.seconds(then),
                    changes.isEmpty()
                        ? "Its settings and input are as before"
                        : "What changed: " + String.join("; ", changes)),
            byData
                ? "Check that it needs all of the new input."
                : bySetting
                    ? "Restore the earlier settings."
                    : "Look for a change in its code, or for other load on the cluster."));
  }

  private static List<String> changes(Observation before, Observation after) {
    if (before.run().conf() == null || after.run().conf() == null) {
      return List.of();
    }
    // Hive and Pig choose a stage's reducers anew for each night's input.
    boolean planned =
        after.run().isScriptStage()
            && Math.abs(Math.log((1.0 + after.run().reduces()) / (1.0 + before.run().reduces())))
                < Math.log(SLOWER);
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
