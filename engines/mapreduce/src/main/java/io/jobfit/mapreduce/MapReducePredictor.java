package io.jobfit.mapreduce;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.core.whatif.WhatIfAnswer;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.TuningUnits;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts what-ifs into MapReduce's terms, and answers them. */
final class MapReducePredictor implements JobPredictor {
  private final Run baseline;
  private final List<Run> runs;
  private final ClusterContext context;
  private final Policy policy;
  private final Forecaster job;
  private final SafetyLimits limits;

  MapReducePredictor(Run baseline, List<Run> runs, ClusterContext context, Policy policy) {
    this.baseline = baseline;
    this.runs = runs;
    this.context = context;
    this.policy = policy;
    this.job = new Forecaster(baseline, runs, context);
    this.limits = new SafetyLimits(job, runs, context, policy);
  }

  @Override
  public List<String> notes() {
    return job.notes(Question.AS_IT_RAN, context);
  }

  @Override
  public WhatIfAnswer asItRan() {
    return answer(Question.AS_IT_RAN);
  }

  @Override
  public Scenario scenario(WhatIf asked) {
    List<String> warnings = new ArrayList<>();
    Question question = WhatIfTranslator.of(asked, job, context, warnings::add);
    return new Scenario() {
      @Override
      public List<String> warnings() {
        return warnings;
      }

      @Override
      public List<String> notes() {
        return job.notes(question, context);
      }

      @Override
      public WhatIfAnswer predict() {
        return answer(question);
      }

      @Override
      public FittedJob<?> forTuning() {
        return new MapReduceJob(TuningUnits.of(baseline, runs, question, context, policy));
      }
    };
  }

  private WhatIfAnswer answer(Question question) {
    Forecast forecast = job.forecast(question);
    Prediction detail = forecast.detail();
    Cluster cluster = job.cluster(question);
    Optional<String> risk =
        limits.memoryViolation(
            job.settings().with(question.changes()), question.inputScale(), cluster);
    List<String> notes = job.notes(question, context);
    risk.ifPresent(notes::add);
    double asked = question.changes().get(Setting.REDUCES);
    if (job.reducers().cause() == ReducerPlan.Cause.FIXED
        && asked > 0
        && asked != detail.reduces().count()) {
      notes.add(
          "The query's plan needs %s here, whatever is set."
              .formatted(Quantity.count(detail.reduces().count(), "reducer")));
    }
    Map<String, @Nullable Double> totals = new LinkedHashMap<>();
    totals.put("cpu_seconds", detail.cpuSeconds() > 0 ? detail.cpuSeconds() : null);
    totals.put("spilled_records", detail.spilledRecords());
    totals.put("shuffle_bytes", detail.shuffleBytes());
    totals.put("local_bytes_written", detail.localBytesWritten());
    Map<String, Integer> tasks = new LinkedHashMap<>();
    Map<String, @Nullable Map<String, Double>> meanTasks = new LinkedHashMap<>();
    for (TaskType side : TaskType.values()) {
      tasks.put(side.label() + "s", detail.tasks(side).count());
      meanTasks.put(side.label(), detail.tasks(side).count() == 0 ? null : figures(detail, side));
    }
    return new WhatIfAnswer(
        forecast.estimate(),
        cluster.nodes(),
        totals,
        tasks,
        meanTasks,
        risk.orElse(null),
        job.evidence().size(),
        notes);
  }

  /** The mean task's bytes, and its phases on an idle node. */
  private static Map<String, Double> figures(Prediction job, TaskType side) {
    boolean map = side == TaskType.MAP;
    Map<String, Double> figures = new LinkedHashMap<>();
    if (map) {
      figures.put("spills", job.map().spills());
    }
    figures.put(
        "local_bytes_written",
        map ? job.map().localBytesWritten() : job.reduce().localBytesWritten());
    figures.put(
        "local_bytes_read", map ? job.map().localBytesRead() : job.reduce().localBytesRead());
    figures.put("network_bytes", map ? job.map().finalBytes() : job.reduce().shuffleBytes());
    for (Phase phase : Phase.values()) {
      String name = phase.reported().name().toLowerCase(Locale.ROOT) + "_seconds";
      figures.merge(name, job.tasks(side).times().seconds(phase), Double::sum);
    }
    return figures;
  }
}
