package io.jobfit.dag.findings;

import io.jobfit.core.diff.RunPair;
import io.jobfit.core.diff.RunPair.SettingDifference;
import io.jobfit.core.diff.StagedRun;
import io.jobfit.core.diff.StagedRun.AttemptSpan;
import io.jobfit.core.diff.StagedRun.StageSpan;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagRun;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.TaskTotals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out two runs of a DAG for {@code diff}. */
public final class DagRunPairs {
  private DagRunPairs() {}

  /**
   * Other containers count only if some setting asked for them, since a run that sets no count gets
   * what the cluster has.
   */
  public static RunPair of(DagRun a, DagRun b, boolean otherContainers) {
    List<SettingDifference> settings = a.hasConf() && b.hasConf() ? settings(a, b) : List.of();
    return new RunPair(
        staged(a.dag()), staged(b.dag()), settings, otherContainers && !settings.isEmpty());
  }

  static List<SettingDifference> settings(DagRun a, DagRun b) {
    Map<String, String> was = a.givenSettings();
    Map<String, String> is = b.givenSettings();
    return Stream.concat(was.keySet().stream(), is.keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !Objects.equals(was.get(key), is.get(key)))
        .map(key -> new SettingDifference(key, was.get(key), is.get(key)))
        .toList();
  }

  private static StagedRun staged(Dag dag) {
    Map<Integer, List<Stage>> byId =
        dag.stages().stream()
            .collect(Collectors.groupingBy(Stage::id, LinkedHashMap::new, Collectors.toList()));
    TaskTotals all = dag.succeeded();
    return new StagedRun(
        dag.durationMs() / 1000.0,
        0,
        size(all.inputBytes(), all.inputRecords()),
        byId.values().stream().map(attempts -> stage(attempts, byId, dag)).toList(),
        new TaskComparison(dag, new Occupancy(dag)).slowHosts());
  }

  /**
   * A stage may be submitted before its parents have ended, and its tasks then only wait for them.
   */
  private static StageSpan stage(List<Stage> attempts, Map<Integer, List<Stage>> byId, Dag dag) {
    Stage first = attempts.get(0);
    long finishMs =
        attempts.stream().mapToLong(Stage::finishMs).reduce(first.submitMs(), Math::max);
    long readyMs =
        first.parents().stream()
            .flatMap(parent -> byId.getOrDefault(parent, List.of()).stream().limit(1))
            .mapToLong(Stage::finishMs)
            .reduce(first.submitMs(), Math::max);
    return new StageSpan(
        first.key(),
        Symptom.title(first),
        Math.min(readyMs, finishMs) / 1000.0,
        finishMs / 1000.0,
        attempts.stream().mapToDouble(attempt -> size(attempt.succeeded())).sum(),
        attempts.stream()
            .flatMap(attempt -> attempt.tasks().stream())
            .map(
                task ->
                    new AttemptSpan(
                        task.index(),
                        dag.executors().get(task.executor()).host(),
                        task.launchMs() / 1000.0,
                        task.finishMs() / 1000.0,
                        task.succeeded(),
                        size(task.metrics()),
                        task.weight()))
            .toList());
  }

  private static double size(TaskTotals read) {
    return size(read.readBytes(), read.inputRecords() + read.shuffleReadRecords());
  }

  /** A hot key compresses well, and some sources count no bytes, so records count too. */
  private static double size(long bytes, long records) {
    return (double) bytes + 8.0 * (double) records;
  }
}
