package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Flow;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.whatif.Profiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On three real runs, every task of which was profiled. */
class ProfiledRunsTest {
  private static final Path FOLDER = Invocation.ROOT.resolve("test-resources/profiled");
  private static final List<Run> RUNS =
      MapReduceEngine.runsAmong(
          HistoryFiles.read(List.of(FOLDER.toString()), "c", InstalledEngines.ALL).runs());

  private static Run run(String name) {
    return RUNS.stream().filter(run -> run.name().contains(name)).findFirst().orElseThrow();
  }

  private static JobProfile profile(Run run) {
    ClusterContext context =
        new ClusterContext(ClusterSpec.undeclared("c"), MapReduceClusterStats.NONE);
    return Profiles.of(run, context).orElseThrow();
  }

  private static Stream<TaskProfile> sides(JobProfile profile) {
    return Stream.concat(profile.maps().stream(), Stream.of(profile.reduce()));
  }

  private static double value(Map<String, Field> fields, String name) {
    return fields.containsKey(name) ? fields.get(name).value() : 0;
  }

  @Test
  void aProfiledRunHasEveryFieldOfThePapersTables() {
    List<String> names =
        sides(profile(run("word-count")))
            .flatMap(side -> side.kinds().values().stream())
            .flatMap(fields -> fields.keySet().stream().map(Object::toString))
            .toList();

    Stream.<Enum<?>[]>of(Phase.values(), CostFactor.values(), Flow.values(), Statistic.values())
        .flatMap(Stream::of)
        .filter(name -> !name.equals(Phase.LAST_SPILL))
        .forEach(name -> assertThat(names).contains(name.name()));
  }

  @Test
  void whatRanIsMeasuredAndWhatDidNotIsNot() {
    JobProfile profile = profile(run("word-count"));
    Map<CostFactor, Field> maps = profile.maps().get(0).costFactors();

    assertThat(
            Stream.of(
                CostFactor.READ_HDFS_IO_COST,
                CostFactor.MAP_CPU_COST,
                CostFactor.SORT_CPU_COST,
                CostFactor.COMBINE_CPU_COST))
        .allMatch(factor -> maps.get(factor).origin() == Origin.MEASURED);
    assertThat(profile.reduce().costFactors().get(CostFactor.REDUCE_CPU_COST).origin())
        .isEqualTo(Origin.MEASURED);
    assertThat(maps.get(CostFactor.INTERM_COMPRESS_CPU_COST).origin()).isEqualTo(Origin.ASSUMED);
    assertThat(run("word-count").counters().total().keySet())
        .noneMatch(name -> name.contains("JOBFIT"));
  }

  @Test
  void theRecordedPhasesAddUpToTheTimeInTheHistory() {
    assertThat(RUNS).hasSize(3).allMatch(Run::profiled);
    for (TaskProfile side : RUNS.stream().flatMap(run -> sides(profile(run))).toList()) {
      Map<String, Field> timings = side.timings();
      double phases =
          Stream.of(Phase.values()).mapToDouble(phase -> value(timings, phase.name())).sum();
      assertThat(phases + value(timings, "WAIT") - value(timings, "OVERLAP"))
          .isCloseTo(value(timings, "TOTAL"), withinPercentage(10));
    }
  }

  @Test
  void aTasksTotalIsItsTimeInTheHistoryLessTheProfilers() {
    Run run = run("word-count");
    Map<String, Field> timings = profile(run).maps().get(0).timings();

    assertThat(value(timings, "PROFILER")).isPositive();
    assertThat(value(timings, "TOTAL") + value(timings, "PROFILER"))
        .isCloseTo(
            Tasks.of(run, Attempt.Kind.MAP).mean(Attempt::seconds) * 1000, withinPercentage(0.001));
  }

  @Test
  void theTraceOfASingleSpillAgreesWithHadoopsCounters() {
    Map<String, Field> flow = profile(run("word-count")).maps().get(0).dataflow();

    assertThat(flow.get("MAP_NUM_SPILLS")).isEqualTo(new Field(1, Origin.MEASURED));
    assertThat(flow.get("MAP_SPILL_SIZE")).isEqualTo(flow.get("MAP_OUTPUT_MATERIALIZED_BYTES"));
    assertThat(flow.get("MAP_RECORDS_PER_SPILL")).isEqualTo(flow.get("COMBINE_OUTPUT_RECORDS"));
  }

  @Test
  void aJoinHasAMapProfileForEachInputAndItsHistoryAloneHasOne() {
    Run join = run("join");
    List<TaskProfile> maps = profile(join).maps();

    assertThat(maps).hasSize(2).map(TaskProfile::input).doesNotHaveDuplicates();
    assertThat(
            maps.stream()
                .mapToDouble(map -> map.tasks() * value(map.dataflow(), "MAP_INPUT_RECORDS"))
                .sum())
        .isCloseTo(
            join.counters().total().get("MAP_INPUT_RECORDS").doubleValue(),
            withinPercentage(0.001));
    assertThat(profile(join.withoutTraces()).maps()).hasSize(1);
  }

  @Test
  void oneProfiledMapMeasuresTheMapsAndLeavesTheReducerToItsHistory() {
    Run whole = run("word-count");
    JobProfile profile =
        profile(
            whole.withAttempts(
                whole.attempts().stream()
                    .map(
                        task ->
                            task.kind() == Attempt.Kind.MAP && task.task() == 0
                                ? task
                                : task.withTrace(null))
                    .toList()));

    TaskProfile maps = profile.maps().get(0);
    assertThat(List.of(maps.tasks(), maps.profiledTasks())).containsExactly(2, 1);
    assertThat(maps.costFactors().get(CostFactor.MAP_CPU_COST).origin()).isEqualTo(Origin.MEASURED);
    assertThat(profile.reduce().costFactors().values())
        .noneMatch(field -> field.origin() == Origin.MEASURED);
  }
}
