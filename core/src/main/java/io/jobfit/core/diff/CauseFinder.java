package io.jobfit.core.diff;

import io.jobfit.core.BadInputException;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.text.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Splits the difference between two runs. Their tasks show retries, slow nodes, skew and waits.
 * What is left goes to the input as far as it is in proportion, and to changed settings as far as
 * the model bears that out.
 */
final class CauseFinder<R extends JobRun> {
  /** Settings are blamed for up to so many times what the model expects of them. */
  private static final double MODEL_SLACK = 3;

  /** Less than this share of the longer run, or so many seconds, is noise. */
  private static final double LEAST_SHARE = 0.02;

  private static final double LEAST_SECONDS = 0.5;

  /** The seconds that the model expects of B's input, and then of its settings. */
  private record Expected(double ofInput, double ofSettings) {}

  private final R a;
  private final R b;
  private final RunPair pair;
  private final List<StageDifference> stages;
  private final @Nullable Expected expected;

  CauseFinder(JobModeler<R> modeler, R a, R b) {
    this.a = a;
    this.b = b;
    this.pair = modeler.pair(a, b);
    this.stages = StageDifference.of(pair);
    this.expected = pair.settings().isEmpty() ? null : expected(modeler, a, b);
  }

  private static <R extends JobRun> @Nullable Expected expected(JobModeler<R> modeler, R a, R b) {
    if (!a.canBeBaseline() || !b.canBeBaseline()) {
      return null;
    }
    try {
      double asSet = modeler.counterfactual(a, List.of(a)).apply(a).secondsWithout();
      double onInput = modeler.counterfactual(a, List.of(a)).apply(b).secondsWithout();
      Trial.MeasureComparison changed =
          modeler.trials(a, List.of(a)).apply(b).readings().get(Trial.Measure.SECONDS);
      return changed == null ? null : new Expected(onInput - asSet, changed.predicted() - onInput);
    } catch (BadInputException beyondTheModel) {
      return null;
    }
  }

  RunDiff diff() {
    blameInput();
    if (expected != null) {
      blameSettings(expected.ofSettings() - total(Cause.SETTINGS), expected.ofSettings());
    }
    double least =
        Math.max(LEAST_SECONDS, LEAST_SHARE * Math.max(pair.a().seconds(), pair.b().seconds()));
    List<RunDiff.CauseShare> causes = new ArrayList<>();
    for (Cause cause : EnumSet.complementOf(EnumSet.of(Cause.UNEXPLAINED))) {
      if (Math.abs(total(cause)) < least) {
        stages.forEach(stage -> stage.drop(cause));
      } else {
        causes.add(new RunDiff.CauseShare(cause, total(cause), detail(cause)));
      }
    }
    causes.add(new RunDiff.CauseShare(Cause.UNEXPLAINED, rest(), detail(Cause.UNEXPLAINED)));
    causes.sort(Comparator.comparingDouble(one -> -Math.abs(one.seconds())));
    return new RunDiff(
        a, b, pair.settings(), causes, stages.stream().map(StageDifference::result).toList());
  }

  /**
   * Where the settings changed too, one effect may hide the other, so the model tells them apart.
   */
  private void blameInput() {
    double proportional = stages.stream().mapToDouble(StageDifference::proportionalToInput).sum();
    for (StageDifference stage : stages) {
      double most = stage.proportionalToInput();
      stage.add(
          Cause.INPUT,
          expected == null || proportional == 0
              ? StageDifference.within(stage.rest(), most)
              : most * StageDifference.within(expected.ofInput(), proportional) / proportional);
    }
  }

  /** Over the stages that moved the same way as the whole, in proportion. */
  private void blameSettings(double stillExpected, double expectedInAll) {
    double rest = rest();
    double blamed =
        StageDifference.within(
            rest, MODEL_SLACK * (rest * expectedInAll > 0 ? expectedInAll : stillExpected));
    double alike =
        stages.stream().mapToDouble(StageDifference::rest).filter(own -> own * blamed > 0).sum();
    for (StageDifference stage : stages) {
      if (stage.rest() * blamed > 0) {
        stage.add(Cause.SETTINGS, blamed * stage.rest() / alike);
      }
    }
  }

  private double total(Cause cause) {
    return stages.stream().mapToDouble(stage -> stage.seconds(cause)).sum();
  }

  private double rest() {
    return stages.stream().mapToDouble(StageDifference::rest).sum();
  }

  private String detail(Cause cause) {
    StageDifference most =
        Collections.max(
            stages,
            Comparator.comparingDouble(
                stage ->
                    Math.abs(cause == Cause.UNEXPLAINED ? stage.rest() : stage.seconds(cause))));
    String seen =
        switch (cause) {
          case SETTINGS ->
              pair.settings().stream()
                  .map(RunPair.SettingDifference::describe)
                  .collect(Collectors.joining("; ", "", "."));
          case INPUT -> input();
          case CAPACITY ->
              "Up to %s ran at once, and before %d. The first waited %s for a container, and before %s."
                  .formatted(
                      Quantity.count(most.delaysOfB().slots(), "task"),
                      most.delaysOfA().slots(),
                      Quantity.seconds(most.delaysOfB().firstWait()),
                      Quantity.seconds(most.delaysOfA().firstWait()));
          case SLOW_NODES ->
              "Slow nodes: %s. Before: %s.".formatted(hosts(pair.b()), hosts(pair.a()));
          case RETRIES ->
              "%s had an attempt that was lost, and before %d.%s"
                  .formatted(
                      Quantity.count(
                          stages.stream()
                              .mapToLong(stage -> stage.delaysOfB().lostAttempts())
                              .sum(),
                          "task"),
                      stages.stream().mapToLong(stage -> stage.delaysOfA().lostAttempts()).sum(),
                      pair.a().restartSeconds() + pair.b().restartSeconds() > 0
                          ? " An application master was restarted."
                          : "");
          case SKEW ->
              "Uneven tasks held their stage up for %s, and before for %s."
                  .formatted(
                      Quantity.seconds(most.delaysOfB().skew()),
                      Quantity.seconds(most.delaysOfA().skew()));
          case UNEXPLAINED ->
              "The history does not show why. Runs vary, and the code, the data or other load on"
                  + " the nodes may have changed."
                  + doubt();
        };
    return Math.abs(cause == Cause.UNEXPLAINED ? most.rest() : most.seconds(cause)) < LEAST_SECONDS
        ? seen
        : seen + " Mostly: " + most.name() + ".";
  }

  private String input() {
    double ratio = StageDifference.ratio(pair.a().inputSize(), pair.b().inputSize());
    return ratio == 1
        ? "Its stages read other amounts of data."
        : "The input is %s times as large.".formatted(Quantity.plain(Math.rint(100 * ratio) / 100));
  }

  private String doubt() {
    if (!a.hasConf() || !b.hasConf()) {
      return " A configuration is missing, so the settings could not be compared.";
    }
    if (pair.settings().isEmpty() || total(Cause.SETTINGS) != 0) {
      return "";
    }
    return expected == null
        ? " Settings changed too, and the model cannot judge them."
        : " The model does not expect this of the settings that changed.";
  }

  private static String hosts(StagedRun run) {
    return run.slowHosts().isEmpty() ? "none" : String.join(", ", new TreeSet<>(run.slowHosts()));
  }
}
