package io.jobfit.spark.reader;

import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a run whose log has been compacted the stages and executors that an earlier reading saw.
 */
final class CompactedRuns {
  private CompactedRuns() {}

  static SparkRun merge(SparkRun stored, SparkRun reread) {
    if (!reread.has(Trait.COMPACTED) || stored.startMs() != reread.startMs()) {
      return reread;
    }
    Set<Failure> causes = new HashSet<>(stored.causes());
    causes.addAll(reread.causes());
    Set<Trait> traits = new HashSet<>(stored.traits());
    traits.addAll(reread.traits());
    // The first job, which gave the family its shape, is gone from the log.
    String family = stored.dag().stages().isEmpty() ? reread.family() : stored.family();
    return new SparkRun(
        reread.header().with(family, causes),
        reread.submissionKey(),
        stored.kind() == ApplicationKind.BATCH ? reread.kind() : stored.kind(),
        reread.master(),
        reread.statusInferred(),
        reread.settings(),
        traits,
        larger(stored.driverPeakHeapBytes(), reread.driverPeakHeapBytes()),
        larger(stored.executorPeakRssBytes(), reread.executorPeakRssBytes()),
        merge(stored.dag(), reread.dag()));
  }

  private static @Nullable Long larger(@Nullable Long a, @Nullable Long b) {
    return a == null || (b != null && b > a) ? b : a;
  }

  private static Dag merge(Dag earlier, Dag later) {
    // Folded executors cannot be told apart.
    if (earlier.omitted().executors() > 0 || later.omitted().executors() > 0) {
      return earlier.succeeded().count() > later.succeeded().count()
          ? new Dag(
              later.durationMs(),
              earlier.stages(),
              earlier.executors(),
              earlier.caches(),
              earlier.omitted())
          : later;
    }
    Map<String, Executor> byId = new LinkedHashMap<>();
    Stream.concat(earlier.executors().stream(), later.executors().stream())
        .forEach(executor -> byId.put(executor.id(), executor));
    List<String> ids = List.copyOf(byId.keySet());
    Map<List<Integer>, Stage> stages = new LinkedHashMap<>();
    long[] busyMs = new long[ids.size()];
    int lastEarlierId = earlier.stages().stream().mapToInt(Stage::id).max().orElse(-1);
    for (boolean isLater : new boolean[] {false, true}) {
      Dag dag = isLater ? later : earlier;
      int[] positions = dag.executors().stream().map(Executor::id).mapToInt(ids::indexOf).toArray();
      for (int i = 0; i < positions.length; i++) {
        busyMs[positions[i]] = Math.max(busyMs[positions[i]], dag.executors().get(i).busyMs());
      }
      for (Stage stage : dag.stages()) {
        List<Integer> place = List.of(stage.id(), stage.attempt());
        boolean counted =
            isLater
                && earlier.omitted().stages() > 0
                && stage.id() <= lastEarlierId
                && !stages.containsKey(place);
        if (!counted) {
          stages.put(
              place,
              stage.withTasks(
                  stage.tasks().stream()
                      .map(task -> task.moved(positions[task.executor()], task.launchMs()))
                      .toList()));
        }
      }
    }
    // Each reading has only some of an executor's tasks.
    long[] ofTasks = new long[ids.size()];
    stages
        .values()
        .forEach(
            stage ->
                stage
                    .tasks()
                    .forEach(
                        task ->
                            ofTasks[task.executor()] +=
                                task.weight() * task.metrics().durationMs()));
    List<Executor> executors = new ArrayList<>();
    for (Executor one : byId.values()) {
      int at = executors.size();
      executors.add(
          new Executor(
              one.id(),
              one.host(),
              one.slots(),
              one.containerMb(),
              one.startMs(),
              one.endMs(),
              one.loss(),
              Math.max(busyMs[at], ofTasks[at]),
              one.peakHeapBytes(),
              one.peakStorageBytes()));
    }
    Map<Integer, Cache> caches = new TreeMap<>();
    Stream.concat(later.caches().stream(), earlier.caches().stream())
        .forEach(cache -> caches.put(cache.id(), cache));
    return DagLimits.apply(
        new Dag(
            later.durationMs(),
            List.copyOf(stages.values()),
            executors,
            List.copyOf(caches.values()),
            earlier.omitted().stages() > 0 ? earlier.omitted() : later.omitted()));
  }
}
