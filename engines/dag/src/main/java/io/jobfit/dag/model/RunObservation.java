package io.jobfit.dag.model;

import io.jobfit.dag.model.FittedStage.Setting;
import io.jobfit.dag.run.Dag;
import java.util.List;
import java.util.Map;

/** What the model takes from one real run. */
record RunObservation(
    Dag dag,
    DagSettings settings,
    double inputBytes,
    Map<Integer, Double> relaunchMs,
    List<StageObservation> stages,
    ExecutorSupply supply,
    CacheDemand caches) {

  static RunObservation of(ObservedRun run) {
    List<StageObservation> stages = StageObservation.of(run.dag());
    ExecutorSupply supply = new ExecutorSupply(run.dag(), run.settings().allocation());
    double storageBytes = supply.peak() * run.settings().executor().storageBytes();
    return new RunObservation(
        run.dag(),
        run.settings(),
        run.inputBytes(),
        run.relaunchMs(),
        stages,
        supply,
        new CacheDemand(run.dag(), stages, storageBytes));
  }

  int executors() {
    return executorsUnder(settings.allocation());
  }

  /** The count that partitions and caches go by: under dynamic allocation, the peak so far seen. */
  int executorsUnder(Allocation allocation) {
    return Math.max(allocation.min(), Math.min(allocation.max(), supply.peak()));
  }

  Setting setting(int stage) {
    return setting(stage, settings.executor(), executors(), 1, stages.get(stage).count());
  }

  Setting setting(int stage, ExecutorShape executor, int executors, double inputScale, int tasks) {
    return new Setting(
        executor,
        Math.min(executor.storageBytes(), caches.liveBytes(stage) * inputScale / executors),
        caches.missShare(
            stage, inputScale, executors * executor.storageBytes(), tasks / (double) executors),
        supply.hosts(executors));
  }
}
