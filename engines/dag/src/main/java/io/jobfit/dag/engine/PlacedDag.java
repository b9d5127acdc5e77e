package io.jobfit.dag.engine;

import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.Sizable;
import io.jobfit.dag.model.DagForecast;
import java.util.List;
import java.util.function.Supplier;

/** A family on one cluster, with its settings chosen. */
record PlacedDag(
    String name,
    DagForecaster forecaster,
    DagJob job,
    Overrides values,
    Supplier<String> risk,
    List<String> assumed)
    implements Sizable.Placed {

  @Override
  public EvidenceLevel evidence() {
    return job.conditions().error() == 0 ? EvidenceLevel.OWN_RUNS : EvidenceLevel.SPECIFICATIONS;
  }

  private DagForecast forecast(double scale) {
    return forecaster.forecast(job.with(values).submission(), job.conditions().scaled(scale));
  }

  @Override
  public Sizable.Time time(int stage, double scale) {
    DagForecast run = forecast(scale);
    double noise = Math.min(job.runNoise(), run.sigma());
    return new Sizable.Time(
        run.seconds(), noise, Math.sqrt(run.sigma() * run.sigma() - noise * noise), false);
  }

  /** It keeps its mean number of executors from start to end. */
  @Override
  public WorkloadSimulator.Load load(
      WorkloadSimulator simulator, int stage, double scale, double seconds) {
    DagForecast run = forecast(scale);
    NodePool pool = job.conditions().pool();
    int executors =
        job.with(values).settings().allocation().isDynamic()
            ? (int) Math.max(1, Math.round(run.executorSeconds() / run.seconds()))
            : run.peakExecutors();
    return simulator.containers(
        executors,
        Math.max(executors, pool.fitting(job.with(values).submission())),
        pool.nodes(),
        seconds);
  }

  @Override
  public Candidate.JobPlan plan() {
    return new Candidate.JobPlan(name, time(0, 1).seconds(), job.explain(values), risk.get());
  }
}
