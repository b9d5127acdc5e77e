package io.jobfit.mapreduce.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.contract.Probe;
import io.jobfit.core.run.Failure;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Trace;
import io.jobfit.mapreduce.settings.CodecType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Made-up attempts, whose figures divide evenly. */
class MeasuredProfileTest {
  private static final Map<Probe, Long> MAP =
      Map.ofEntries(
          Map.entry(Probe.STARTUP_NANOS, 900_000_000L),
          Map.entry(Probe.SETUP_NANOS, 100_000_000L),
          Map.entry(Probe.READ_NANOS, 5_000_000L),
          Map.entry(Probe.INPUT_UNCOMPRESS_NANOS, 12_000_000L),
          Map.entry(Probe.INPUT_RAW_BYTES, 4_000_000L),
          Map.entry(Probe.FUNCTION_NANOS, 70_000_000L),
          Map.entry(Probe.SORT_NANOS, 9_000_000L),
          Map.entry(Probe.SORT_COMPARISONS, 300_000L),
          Map.entry(Probe.INTERM_COMPRESS_NANOS, 6_000_000L),
          Map.entry(Probe.INTERM_COMPRESS_BYTES, 200_000L),
          Map.entry(Probe.SPILLS, 1L),
          Map.entry(Probe.SPILL_RAW_BYTES, 200_000L),
          Map.entry(Probe.SPILL_BYTES, 50_000L),
          Map.entry(Probe.OVERHEAD_NANOS, 100_000_000L),
          Map.entry(Probe.AGENT_NANOS, 400_000_000L));

  private static Attempt map(int task, long records, long bytes) {
    return new Attempt(
        Attempt.Kind.MAP,
        task,
        0,
        Attempt.AttemptStatus.SUCCEEDED,
        Failure.NONE,
        "h",
        1000,
        -1,
        -1,
        -1,
        3000,
        AttemptCounters.of(
            Map.of(
                Counter.MAP_INPUT_RECORDS,
                records,
                Counter.BYTES_READ,
                bytes,
                Counter.MAP_OUTPUT_RECORDS,
                2 * records,
                Counter.MAP_OUTPUT_BYTES,
                20 * records)),
        null);
  }

  private static Attempt traced(int task, String input, long records, long bytes) {
    return map(task, records, bytes).withTrace(new Trace(input, MAP, 0));
  }

  private static Field measured(double value) {
    return new Field(value, Origin.MEASURED);
  }

  @Test
  void aCostIsTheProfiledTasksTimeOverTheirOwnWork() {
    List<Attempt> maps = List.of(traced(0, "a", 10_000, 1_000_000), map(1, 30_000, 3_000_000));

    assertThat(MeasuredCosts.of(maps, CodecType.DEFLATE))
        .isEqualTo(
            Map.of(
                CostFactor.SETUP_CPU_COST, 1e9,
                CostFactor.READ_HDFS_IO_COST, 5.0,
                CostFactor.INPUT_UNCOMPRESS_CPU_COST, 12.0,
                CostFactor.MAP_CPU_COST, 7000.0,
                CostFactor.SORT_CPU_COST, 30.0,
                CostFactor.INTERM_COMPRESS_CPU_COST, 30.0));
    assertThat(MeasuredCosts.of(maps.subList(1, 2), CodecType.DEFLATE)).isEmpty();
  }

  @Test
  void anotherCodecsCostIsCarriedToTheDefaultOneAndSaysSo() {
    TaskProfile profile =
        MeasuredProfile.of(new Tasks(List.of(traced(0, "a", 10_000, 1_000_000))), CodecType.BZIP2);

    assertThat(profile.costFactors())
        .containsEntry(CostFactor.INTERM_COMPRESS_CPU_COST, new Field(30 / 4.0, Origin.DERIVED));
  }

  @Test
  void phasesGrowWithTheMeanTasksDataAndSetUpDoesNot() {
    Tasks maps = new Tasks(List.of(traced(0, "a", 10_000, 1_000_000), map(1, 30_000, 3_000_000)));
    TaskProfile profile = MeasuredProfile.of(maps, CodecType.DEFLATE);

    assertThat(profile.profiledTasks()).isEqualTo(1);
    assertThat(profile.timings())
        .containsEntry("SETUP", measured(1000))
        .containsEntry("READ", measured(34))
        .containsEntry("MAP", measured(140))
        .containsEntry("SPILL", measured(30))
        .doesNotContainKey("MERGE");
    assertThat(profile.statistics())
        .containsEntry(Statistic.INPUT_COMPRESS_RATIO, measured(0.25))
        .containsEntry(Statistic.INPUT_PAIR_WIDTH, measured(400))
        .containsEntry(Statistic.MAP_SIZE_SEL, measured(0.05))
        .containsEntry(Statistic.INTERM_COMPRESS_RATIO, measured(0.25))
        .doesNotContainKey(Statistic.SETUP_MEM);
  }

  @Test
  void theProfilersOverheadIsTakenOffATasksTime() {
    assertThat(traced(0, "a", 1, 1).unprofiledSeconds()).isCloseTo(1.5, within(1e-9));
    assertThat(map(0, 1, 1).unprofiledSeconds()).isEqualTo(2);
  }

  @Test
  void anUnprofiledMapJoinsTheInputWhoseRecordsAreLikeItsOwn() {
    Tasks maps =
        new Tasks(
            List.of(
                traced(0, "wide", 1000, 900_000),
                traced(1, "narrow", 1000, 20_000),
                map(2, 50, 44_000),
                map(3, 9000, 170_000),
                map(4, 10, 9000)));

    Map<String, Tasks> inputs = LogicalInputs.of(maps, List.of("wide", "narrow"));

    assertThat(inputs.keySet()).containsExactly("wide", "narrow");
    assertThat(inputs.get("wide").all()).map(Attempt::task).containsExactly(0, 2, 4);
    assertThat(inputs.get("narrow").all()).map(Attempt::task).containsExactly(1, 3);
  }
}
