package io.jobfit.dag.model;

import io.jobfit.dag.model.FittedStage.Setting;
import io.jobfit.dag.model.StageObservation.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fits each stage of the baseline to its tasks there and in the family's other runs. */
final class StageFitter {
  /** A run whose input differs by this much, as a logarithm, counts as much as the assumption. */
  private static final double ELASTICITY_DOUBT = 0.2;

  private record Peer(StageObservation seen, double inputScale) {}

  private StageFitter() {}

  static List<FittedStage> fit(RunObservation baseline, List<RunObservation> others) {
    Map<String, List<Peer>> peers = new HashMap<>();
    for (RunObservation run : others) {
      double inputScale = ObservedRun.ratio(run.inputBytes(), baseline.inputBytes());
      for (int i = 0; i < run.stages().size(); i++) {
        if (run.setting(i).missShare() == 0) {
          StageObservation seen = run.stages().get(i);
          peers
              .computeIfAbsent(seen.step(), step -> new ArrayList<>())
              .add(new Peer(seen, inputScale));
        }
      }
    }
    double coldDeserializeMs =
        baseline.stages().stream()
            .flatMap(stage -> stage.tasks().stream())
            .filter(Sample::cold)
            .mapToDouble(task -> task.metrics().deserializeMs())
            .average()
            .orElse(0);
    List<FittedStage> models = new ArrayList<>();
    for (int i = 0; i < baseline.stages().size(); i++) {
      StageObservation seen = baseline.stages().get(i);
      Setting setting = baseline.setting(i);
      List<Peer> same = peers.getOrDefault(seen.step(), List.of());
      // A stage that reads nothing, in a run that does, lists files or the like.
      double elasticity = elasticity(seen, same, seen.bytes() > 0 || baseline.inputBytes() == 0);
      List<TaskCosts.Group> groups =
          new ArrayList<>(TaskCosts.groups(FittedStage.cacheHits(seen, setting.missShare()), 1));
      for (Peer peer : same) {
        double volume =
            seen.bytes() > 0 && peer.seen().bytes() > 0
                ? peer.seen().bytes() / seen.bytes()
                : Math.pow(peer.inputScale(), elasticity);
        groups.addAll(
            TaskCosts.groups(peer.seen().tasks(), volume * seen.count() / peer.seen().count()));
      }
      TaskCounts counts =
          new TaskCounts(
              seen,
              baseline.settings().partitions(),
              baseline.executors() * baseline.settings().executor().slots());
      models.add(
          new FittedStage(
              seen,
              setting,
              counts,
              groups,
              coldDeserializeMs,
              (double) baseline.dag().peakHeapBytes(),
              elasticity));
    }
    return models;
  }

  /** The power of the run's input by which a stage's data grows: 0 for a table of fixed size. */
  private static double elasticity(StageObservation seen, List<Peer> peers, boolean grows) {
    double squares = ELASTICITY_DOUBT * ELASTICITY_DOUBT;
    double products = grows ? squares : 0;
    for (Peer peer : peers) {
      if (seen.bytes() > 0 && peer.seen().bytes() > 0) {
        double input = Math.log(peer.inputScale());
        squares += input * input;
        products += input * Math.log(peer.seen().bytes() / seen.bytes());
      }
    }
    return Math.max(0, Math.min(2, products / squares));
  }
}
