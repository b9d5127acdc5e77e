package io.jobfit.mapreduce.relative;

import io.jobfit.contract.Hashes;
import io.jobfit.mapreduce.learn.CostRanges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.relative.BenchmarkRun.MeasuredTask;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The tasks that did the same work on two node types.
 *
 * @param workSeconds what the source's tasks spent on their data, in the mean job
 * @param basis a hash of the runs, which changes when new pairs arrive
 */
public record TaskPairs(
    String sourceType,
    String targetType,
    List<TaskPair> all,
    double delayRatio,
    double workSeconds,
    String basis) {
  /** Cross-validation holds out whole jobs, and so needs two. */
  private static final int LEAST_JOBS = 2;

  /**
   * One factor of one pair of tasks.
   *
   * @param measured all of the source task's costs, as if it had been alone on its node
   * @param logRatio the factor on the target relative to the source
   */
  public record TaskPair(
      String job,
      TaskType side,
      CostFactor factor,
      Map<CostFactor, Double> measured,
      double logRatio) {
    public Example example(CostRanges ranges) {
      return new Example(ranges.features(side, factor, measured), logRatio);
    }
  }

  /** For every source and target that share enough jobs, in the order of their names. */
  public static List<TaskPairs> among(Collection<BenchmarkRun> runs) {
    Map<String, Map<String, BenchmarkRun>> byType = new TreeMap<>();
    for (BenchmarkRun run : runs) {
      byType
          .computeIfAbsent(run.nodeType(), type -> new TreeMap<>())
          .merge(run.job(), run, BenchmarkRun::orLater);
    }
    List<TaskPairs> all = new ArrayList<>();
    byType.forEach(
        (source, sourceRuns) ->
            byType.forEach(
                (target, targetRuns) -> {
                  if (!source.equals(target)) {
                    all.add(of(source, target, sourceRuns.values(), targetRuns));
                  }
                }));
    return all.stream().filter(pairs -> pairs.jobs().size() >= LEAST_JOBS).toList();
  }

  private static TaskPairs of(
      String source,
      String target,
      Collection<BenchmarkRun> sources,
      Map<String, BenchmarkRun> targets) {
    List<TaskPair> pairs = new ArrayList<>();
    StringBuilder ids = new StringBuilder();
    DoubleSummaryStatistics work = new DoubleSummaryStatistics();
    double sourceDelays = 1e-3;
    double targetDelays = 1e-3;
    for (BenchmarkRun from : sources) {
      BenchmarkRun to = targets.get(from.job());
      if (to != null) {
        from.tasks()
            .forEach(
                task ->
                    to.tasks().stream()
                        .filter(twin -> didTheSame(task, twin))
                        .forEach(twin -> add(from, task, to, twin, pairs)));
        work.accept(from.workSeconds());
        sourceDelays += from.delaySeconds();
        targetDelays += to.delaySeconds();
        ids.append(from.jobId()).append(to.jobId());
      }
    }
    return new TaskPairs(
        source,
        target,
        pairs,
        targetDelays / sourceDelays,
        work.getAverage(),
        Hashes.of(ids.toString()));
  }

  private static boolean didTheSame(MeasuredTask a, MeasuredTask b) {
    return a.side() == b.side() && a.number() == b.number() && a.records() == b.records();
  }

  /** The target's neighbours are taken out as a prediction from the source would put them in. */
  private static void add(
      BenchmarkRun from,
      MeasuredTask task,
      BenchmarkRun to,
      MeasuredTask twin,
      List<TaskPair> pairs) {
    double sourceSlowdown = task.contention().slowdown(task.neighbours());
    double targetSlowdown =
        task.contention().onNodes(to.cores() / (double) from.cores()).slowdown(twin.neighbours());
    Map<CostFactor, Double> alone = new EnumMap<>(CostFactor.class);
    task.costs().forEach((factor, nanos) -> alone.put(factor, nanos / sourceSlowdown));
    alone.forEach(
        (factor, nanos) -> {
          Double there = twin.costs().get(factor);
          if (there != null) {
            pairs.add(
                new TaskPair(
                    from.job(),
                    task.side(),
                    factor,
                    alone,
                    Math.log(there / targetSlowdown / nanos)));
          }
        });
  }

  public String name() {
    return RelativeModel.name(sourceType, targetType);
  }

  public List<String> jobs() {
    return all.stream().map(TaskPair::job).distinct().toList();
  }
}
