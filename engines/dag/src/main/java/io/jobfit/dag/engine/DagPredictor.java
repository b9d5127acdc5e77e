package io.jobfit.dag.engine;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.ExecutorShape;
import io.jobfit.dag.model.ExecutorSupply;
import io.jobfit.dag.model.TaskTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers what-ifs about one family. */
public final class DagPredictor<R extends SubmittedRun> implements JobPredictor {
  private final DagModeler<R> modeler;
  private final DagForecaster forecaster;
  private final R baseline;
  private final List<R> runs;
  private final Policy policy;

  DagPredictor(DagModeler<R> modeler, R baseline, List<R> runs, Policy policy) {
    this.modeler = modeler;
    this.forecaster = modeler.forecaster(baseline, runs);
    this.baseline = baseline;
    this.runs = runs;
    this.policy = policy;
  }

  /** A what-if, with its stages. */
  public final class DagScenario implements Scenario {
    private final Question question;
    private final DagForecast forecast;

    private DagScenario(Question question) {
      this.question = question;
      this.forecast = forecaster.forecast(question.submission(), question.conditions());
    }

    public DagForecast forecast() {
      return forecast;
    }

    @Override
    public List<String> warnings() {
      return question.warnings();
    }

    @Override
    public List<String> notes() {
      List<String> notes = DagPredictor.this.notes();
      if (forecast.stages().stream().anyMatch(stage -> stage.cacheMissShare() > 0)) {
        notes.add("The cache does not fit, so part of it is read or computed again.");
      }
      if (question.submission().cores() > forecaster.asItRan().cores()) {
        notes.add("Each further slot is taken to have a core of its own.");
      }
      memoryRisk(question.submission()).ifPresent(notes::add);
      return notes;
    }

    @Override
    public WhatIfAnswer predict() {
      Map<String, @Nullable Double> totals = new LinkedHashMap<>();
      totals.put("executor_seconds", forecast.executorSeconds());
      totals.put("task_seconds", forecast.taskSeconds(TaskTime::totalMs));
      totals.put("memory_spill_bytes", forecast.spillBytes());
      Map<String, Integer> counts = new LinkedHashMap<>();
      counts.put("executors", forecast.peakExecutors());
      counts.put("tasks", (int) Math.min(Integer.MAX_VALUE, forecast.tasks()));
      Map<String, @Nullable Map<String, Double>> meanTasks = new LinkedHashMap<>();
      meanTasks.put("task", meanTask(forecast));
      double hostsEach =
          Math.min(
              1, baseline.dag().hosts() / (double) ExecutorSupply.peak(baseline.dag().executors()));
      return new WhatIfAnswer(
          forecaster.estimate(question.submission(), forecast),
          question.conditions().limits()
              ? question.conditions().pool().nodes()
              : (int) Math.ceil(forecast.peakExecutors() * hostsEach - 1e-9),
          totals,
          counts,
          meanTasks,
          memoryRisk(question.submission()).orElse(null),
          forecaster.model().runs(),
          notes());
    }

    @Override
    public FittedJob<?> forTuning() {
      return new DagJob(
          forecaster,
          modeler.busiest(baseline, runs),
          modeler.rules(baseline, runs, policy),
          question.submission(),
          question.conditions(),
          DagJob.Fit.AS_SET);
    }
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>(modeler.assumptions(baseline));
    if (forecaster.model().clusterWasFull()) {
      notes.add(
          "It got only %s while tasks waited, so it is taken to get no more."
              .formatted(
                  Quantity.count(ExecutorSupply.peak(baseline.dag().executors()), "executor")));
    }
    return notes;
  }

  @Override
  public WhatIfAnswer asItRan() {
    return new DagScenario(
            new Question(forecaster.asItRan(), modeler.conditions(baseline), List.of()))
        .predict();
  }

  @Override
  public DagScenario scenario(WhatIf asked) {
    if (!asked.statistics().isEmpty()) {
      throw new BadInputException(
          "Dataflow statistics apply to MapReduce jobs only, and %s ran on %s."
              .formatted(baseline.jobId(), baseline.executionEngine()));
    }
    if (!(asked.inputScale() > 0) || Double.isInfinite(asked.inputScale())) {
      throw new BadInputException("The input scale must be above 0, but is " + asked.inputScale());
    }
    Conditions conditions = modeler.conditions(baseline).scaled(asked.inputScale());
    WhatIf.OtherNodes nodes = asked.otherNodes();
    if (nodes != null) {
      conditions = conditions.moved(modeler.nodeType(baseline, nodes.evidence()), nodes.type());
    }
    ClusterSpec target = asked.target();
    NodePool pool = target == null ? conditions.pool() : conditions.pool().as(target);
    pool = pool.withNodes(Objects.requireNonNullElse(asked.nodes(), pool.nodes()));
    return new DagScenario(modeler.question(baseline, asked, conditions.on(pool, false)));
  }

  private static Map<String, Double> meanTask(DagForecast forecast) {
    Map<String, Double> figures = new LinkedHashMap<>();
    figures.put("overhead_seconds", forecast.taskSeconds(TaskTime::overheadMs));
    figures.put("data_seconds", forecast.taskSeconds(TaskTime::dataMs));
    figures.put("warm_up_seconds", forecast.taskSeconds(TaskTime::warmUpMs));
    figures.put("fetch_wait_seconds", forecast.taskSeconds(TaskTime::fetchWaitMs));
    figures.put("spill_seconds", forecast.taskSeconds(TaskTime::spillMs));
    figures.put("cache_miss_seconds", forecast.taskSeconds(TaskTime::cacheMissMs));
    figures.replaceAll((name, all) -> all / Math.max(1, forecast.tasks()));
    return figures;
  }

  /** Tasks share their executor's heap, so more slots count as less memory. */
  private Optional<String> memoryRisk(Submission asked) {
    ExecutorShape now = asked.forModel().executor();
    for (R run : runs) {
      if (run.family().equals(baseline.family()) && run.hasConf() && run.suffered(Failure.MEMORY)) {
        Submission its = run.submission();
        ExecutorShape then = its.forModel().executor();
        if (now.heapBytes() / now.slots() <= then.heapBytes() / then.slots()
            && asked.containerMb() / (double) now.slots()
                <= its.containerMb() / (double) then.slots()) {
          return Optional.of(
              "%s ran out of memory with at least as much for each task.".formatted(run.jobId()));
        }
      }
    }
    ExecutorShape before = forecaster.asItRan().forModel().executor();
    if (now.heapBytes() / now.slots() >= before.heapBytes() / before.slots()) {
      return Optional.empty();
    }
    double neededBytes =
        (double) baseline.dag().peakHeapBytes()
            * Math.max(1, now.slots() / (double) before.slots());
    if (neededBytes == 0) {
      return Optional.of(
          "Each task has less heap than in the run, whose log does not show its peak.");
    }
    return neededBytes <= now.heapBytes()
        ? Optional.empty()
        : Optional.of(
            "By the run's peak, garbage included, an executor uses %s of heap, and would have %s."
                .formatted(Quantity.bytes(neededBytes), Quantity.bytes(now.heapBytes())));
  }
}
