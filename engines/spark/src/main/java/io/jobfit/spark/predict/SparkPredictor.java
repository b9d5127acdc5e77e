package io.jobfit.spark.predict;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.run.Failure;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.StageForecast;
import io.jobfit.dag.model.TaskTime;
import io.jobfit.dag.run.Executor;
import io.jobfit.spark.predict.Questions.Question;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Answers what-ifs about one family of Spark applications. */
public final class SparkPredictor implements JobPredictor {
  private final SparkForecaster forecaster;
  private final SparkRun baseline;
  private final List<SparkRun> runs;
  private final ClusterSpec cluster;

  /** Throws a {@link BadInputException} if nothing can be predicted from the baseline. */
  public SparkPredictor(SparkRun baseline, List<SparkRun> runs, ClusterSpec cluster) {
    this.forecaster = new SparkForecaster(baseline, runs);
    this.baseline = baseline;
    this.runs = List.copyOf(runs);
    this.cluster = cluster;
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (forecaster.model().clusterWasFull()) {
      notes.add(
          "It got only %s while tasks waited, so dynamic allocation is taken to get no more."
              .formatted(Quantity.count(forecaster.asItRan().executors(), "executor")));
    }
    if (baseline.has(Trait.SETTINGS_VARY)) {
      notes.add("Its session changed settings between queries. The last values are taken for all.");
    }
    if (baseline.has(Trait.RESOURCE_PROFILES)) {
      notes.add("Its executors had several resource profiles, and are taken to be all alike.");
    }
    return notes;
  }

  @Override
  public WhatIfAnswer asItRan() {
    return answer(new Question(forecaster.asItRan(), 1, List.of()));
  }

  @Override
  public Scenario scenario(WhatIf asked) {
    Question question = Questions.of(asked, baseline, cluster);
    return new Scenario() {
      @Override
      public List<String> warnings() {
        return question.warnings();
      }

      @Override
      public List<String> notes() {
        return predict().notes();
      }

      @Override
      public WhatIfAnswer predict() {
        return answer(question);
      }

      @Override
      public FittedJob<?> forTuning() {
        throw new BadInputException(
            "%s is a Spark application, which jobfit cannot tune. Try its settings with whatif."
                .formatted(baseline.jobId()));
      }
    };
  }

  /** The stages of a what-if, for a timeline. */
  public DagForecast forecast(WhatIf asked) {
    Question question = Questions.of(asked, baseline, cluster);
    return forecaster.forecast(question.submission(), question.inputScale());
  }

  private WhatIfAnswer answer(Question question) {
    Submission asked = question.submission();
    DagForecast forecast = forecaster.forecast(asked, question.inputScale());
    List<String> notes = notes();
    if (forecast.stages().stream().anyMatch(stage -> stage.cacheMissShare() > 0)) {
      notes.add("The cache does not fit, so part of it is read or computed again.");
    }
    if (asked.slots() > forecaster.asItRan().slots()) {
      notes.add("Each further slot is taken to have a core of its own.");
    }
    Optional<String> risk = memoryRisk(asked);
    risk.ifPresent(notes::add);

    Map<String, @Nullable Double> totals = new LinkedHashMap<>();
    totals.put("executor_seconds", forecast.executorSeconds());
    totals.put("task_seconds", seconds(forecast, TaskTime::totalMs));
    totals.put(
        "memory_spill_bytes",
        forecast.stages().stream().mapToDouble(StageForecast::spillBytes).sum());
    Map<String, Integer> counts = new LinkedHashMap<>();
    counts.put("executors", forecast.peakExecutors());
    counts.put("tasks", (int) Math.min(Integer.MAX_VALUE, forecast.tasks()));
    Map<String, @Nullable Map<String, Double>> meanTasks = new LinkedHashMap<>();
    meanTasks.put("task", meanTask(forecast));
    double nodes =
        forecast.peakExecutors()
            * (double) Questions.hosts(baseline)
            / forecaster.asItRan().executors();
    return new WhatIfAnswer(
        forecaster.estimate(asked, forecast),
        (int) Math.ceil(nodes),
        totals,
        counts,
        meanTasks,
        risk.orElse(null),
        forecaster.model().runs(),
        notes);
  }

  private static Map<String, Double> meanTask(DagForecast forecast) {
    Map<String, Double> figures = new LinkedHashMap<>();
    figures.put("overhead_seconds", seconds(forecast, TaskTime::overheadMs));
    figures.put("data_seconds", seconds(forecast, TaskTime::dataMs));
    figures.put("warm_up_seconds", seconds(forecast, TaskTime::warmUpMs));
    figures.put("fetch_wait_seconds", seconds(forecast, TaskTime::fetchWaitMs));
    figures.put("spill_seconds", seconds(forecast, TaskTime::spillMs));
    figures.put("cache_miss_seconds", seconds(forecast, TaskTime::cacheMissMs));
    figures.replaceAll((name, all) -> all / Math.max(1, forecast.tasks()));
    return figures;
  }

  private static double seconds(DagForecast forecast, ToDoubleFunction<TaskTime> ms) {
    return forecast.stages().stream()
            .mapToDouble(stage -> stage.tasks() * ms.applyAsDouble(stage.meanTask()))
            .sum()
        / 1000;
  }

  /** Tasks share their executor's heap, so more slots count as less memory. */
  private Optional<String> memoryRisk(Submission asked) {
    double mbPerSlot = asked.heapMb() / asked.slots();
    for (SparkRun run : runs) {
      if (run.family().equals(baseline.family()) && run.hasConf() && run.suffered(Failure.MEMORY)) {
        Submission its = Submission.of(run);
        if (mbPerSlot <= its.heapMb() / its.slots()
            && asked.containerMb() / (double) asked.slots()
                <= its.containerMb() / (double) its.slots()) {
          return Optional.of(
              "%s ran out of memory with at least as much for each task.".formatted(run.jobId()));
        }
      }
    }
    Submission before = forecaster.asItRan();
    double mbPerSlotBefore = before.heapMb() / before.slots();
    if (mbPerSlot >= mbPerSlotBefore) {
      return Optional.empty();
    }
    double peakBytes =
        baseline.dag().executors().stream()
            .map(Executor::peakHeapBytes)
            .filter(Objects::nonNull)
            .mapToDouble(Long::doubleValue)
            .max()
            .orElse(0);
    if (peakBytes == 0) {
      return Optional.of(
          "Each task has less heap than in the run, whose log does not show its peak.");
    }
    double neededBytes = peakBytes * Math.max(1, asked.slots() / (double) before.slots());
    return neededBytes <= asked.heapMb() * (1 << 20)
        ? Optional.empty()
        : Optional.of(
            "By the run's peak, garbage included, an executor uses %s of heap, and would have %s."
                .formatted(
                    Quantity.bytes(neededBytes), Quantity.bytes(asked.heapMb() * (1 << 20))));
  }
}
