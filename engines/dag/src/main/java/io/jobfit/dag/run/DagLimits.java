package io.jobfit.dag.run;

import io.jobfit.core.run.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run of any size under a megabyte when stored. Its totals and its cost stay as they are.
 */
public final class DagLimits {
  public static final int TASKS = 12_000;
  public static final int STAGES = 2_000;
  public static final int EXECUTORS = 2_000;
  public static final int CACHES = 1_000;

  private DagLimits() {}

  public static Dag apply(Dag dag) {
    List<Stage> stages = new ArrayList<>();
    Dag.Omitted omitted = dag.omitted();
    Set<Integer> heaviest =
        largest(
            dag.stages(),
            STAGES,
            stage -> stage.succeeded().durationMs() + stage.wasted().durationMs());
    for (int i = 0; i < dag.stages().size(); i++) {
      Stage stage = dag.stages().get(i);
      if (heaviest.contains(i)) {
        stages.add(stage);
      } else {
        omitted = omitted.plus(1, stage.succeeded(), stage.wasted());
      }
    }
    int group = Math.max(1, (dag.executors().size() + EXECUTORS - 1) / EXECUTORS);
    List<Executor> executors = new ArrayList<>();
    for (int from = 0; from < dag.executors().size(); from += group) {
      executors.add(
          fold(dag.executors().subList(from, Math.min(from + group, dag.executors().size()))));
    }
    int share = TaskSampler.share(stages.stream().mapToInt(stage -> stage.tasks().size()), TASKS);
    stages.replaceAll(
        stage ->
            stage.withTasks(
                TaskSampler.thin(stage.tasks(), share).stream()
                    .map(task -> task.moved(task.executor() / group, task.launchMs()))
                    .toList()));
    return new Dag(
        dag.durationMs(),
        stages,
        executors,
        largest(dag.caches(), CACHES, cache -> Objects.requireNonNullElse(cache.memoryBytes(), 0L))
            .stream()
            .map(dag.caches()::get)
            .toList(),
        new Dag.Omitted(
            omitted.stages(),
            omitted.succeeded(),
            omitted.wasted(),
            omitted.executors() + dag.executors().size() - executors.size()));
  }

  /** Their positions, in order. */
  private static <T> Set<Integer> largest(List<T> all, int most, ToLongFunction<T> size) {
    return IntStream.range(0, all.size())
        .boxed()
        .sorted(Comparator.comparingLong(i -> -size.applyAsLong(all.get(i))))
        .limit(most)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** One with the slots and memory of all, for as long as gives the same memory-time. */
  private static Executor fold(List<Executor> group) {
    Executor first = group.get(0);
    if (group.size() == 1) {
      return first;
    }
    boolean sized = group.stream().allMatch(one -> one.containerMb() != null);
    double size = 0;
    double start = 0;
    double end = 0;
    for (Executor one : group) {
      double weight = Math.max(1, sized ? Objects.requireNonNull(one.containerMb()) : one.slots());
      size += weight;
      start += weight * one.startMs();
      end += weight * one.endMs();
    }
    return new Executor(
        first.id(),
        first.host(),
        group.stream().mapToInt(Executor::slots).sum(),
        sized ? Integer.valueOf((int) size) : null,
        Math.round(start / size),
        Math.round(end / size),
        group.stream()
            .map(Executor::loss)
            .filter(loss -> loss != Failure.NONE)
            .min(Comparator.naturalOrder())
            .orElse(Failure.NONE),
        group.stream().mapToLong(Executor::busyMs).sum(),
        most(group, Executor::peakHeapBytes),
        most(group, Executor::peakStorageBytes));
  }

  private static @Nullable Long most(
      List<Executor> group, Function<Executor, @Nullable Long> peak) {
    return group.stream().map(peak).filter(Objects::nonNull).max(Long::compare).orElse(null);
  }
}
