package io.jobfit.mapreduce.tuning;

import io.jobfit.core.search.SearchDimension;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.cluster.Cluster.Slots;
import io.jobfit.mapreduce.safety.MemoryLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;
import java.util.Optional;

/**
 * Sizes a side's heap and container together, once the sort buffer and the tasks' input are set.
 * Its options are: as they are, the least that is safe, and multiples of that.
 */
record MemoryDimension(TuningUnit unit, TaskType side, List<StageModel> stages) {
  private static final double[] MULTIPLES = {1, 1.5, 2, 3};
  private static final int ROUND_MB = 128;

  static Optional<SearchDimension<Changes>> of(TuningUnit unit, TaskType side) {
    List<StageModel> stages =
        unit.stages().stream().filter(stage -> stage.limits().memory(side).isPresent()).toList();
    // One line of JVM options will replace those of every stage.
    long kindsOfOptions =
        stages.stream()
            .map(
                stage ->
                    TaskJvmOptions.of(stage.job().observation().conf(), side.heap()).withoutHeap())
            .distinct()
            .count();
    boolean measured = stages.stream().allMatch(stage -> limits(stage, side).use().measured());
    // Hadoop 1 has no container to shrink, and one heap for both sides, which only a sort buffer
    // needs.
    boolean sizable =
        unit.cluster().capacity() instanceof Containers ? measured : side == TaskType.MAP;
    if (kindsOfOptions != 1 || !sizable) {
      return Optional.empty();
    }
    MemoryDimension dimension = new MemoryDimension(unit, side, stages);
    return Optional.of(
        new SearchDimension<>(
            MULTIPLES.length + 1,
            0,
            (option, soFar) -> option == 0 ? soFar : dimension.sized(MULTIPLES[option - 1], soFar),
            SearchDimension.Role.MEMORY));
  }

  private Changes sized(double multiple, Changes soFar) {
    double heap = 0;
    for (StageModel stage : stages) {
      Settings settings = unit.settings(stage, soFar);
      heap =
          Math.max(heap, multiple * limits(stage, side).heapNeededMb(settings, unit.inputScale()));
    }
    Settings now = unit.settings(stages.get(0), Changes.NONE);
    if (!(unit.cluster().capacity() instanceof Containers yarn)) {
      double most = ((Slots) unit.cluster().capacity()).heapMb();
      double raised = Math.min(most, Math.ceil(heap / 32) * 32);
      return raised <= now.heapMb(side) ? soFar : soFar.with(side.heap(), raised);
    }
    boolean heapLocked = unit.locks(side.heap());
    if (heapLocked && now.get(side.heap()) > 0) {
      heap = now.heapMb(side);
    }
    int container = yarn.granted(Math.ceil(heap / ROUND_MB) * ROUND_MB);
    while (heapAllowedMb(container) < heap && container < yarn.mostMb()) {
      container = yarn.granted(container + (double) ROUND_MB);
    }
    // The present request stays if it is granted the same, and if the heap fits in the request
    // itself.
    double asked = now.get(side.container());
    boolean keeps = asked > 0 && container == yarn.granted(asked) && heapAllowedMb(asked) >= heap;
    container = keeps ? (int) asked : container;
    Changes changes = keeps || container == asked ? soFar : soFar.with(side.container(), container);
    double allowed = Math.floor(Math.max(heap, heapAllowedMb(container)));
    double asItIs = now.with(changes).heapMb(side);
    boolean derives = stages.get(0).job().observation().conf().isHadoop3();
    boolean heapKnown = now.get(side.heap()) > 0 || derives;
    boolean heapWillDo = heapKnown && asItIs >= heap && asItIs <= heapAllowedMb(container);
    return heapWillDo || heapLocked ? changes : changes.with(side.heap(), allowed);
  }

  private double heapAllowedMb(double containerMb) {
    double allowed = Double.POSITIVE_INFINITY;
    for (StageModel stage : stages) {
      allowed = Math.min(allowed, limits(stage, side).heapAllowedMb(containerMb));
    }
    return allowed;
  }

  private static MemoryLimits limits(StageModel stage, TaskType side) {
    return stage.limits().memory(side).orElseThrow();
  }
}
