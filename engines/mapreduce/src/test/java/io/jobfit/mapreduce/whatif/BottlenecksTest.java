package io.jobfit.mapreduce.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Trace;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * On generated runs. The first has the counts, bytes and mean times of a real job on 15 small cloud
 * nodes, from the sample runs published with Starfish. Without compression that job's shuffle took
 * as long as with it, and the whole of it 14% less. Its records and its traces are made up.
 */
class BottlenecksTest {
  private static final double RATIO = 113 / 387.0;
  private static final Changes UNCOMPRESSED = Changes.NONE.with(Setting.COMPRESS_MAP_OUTPUT, 0);

  private static Run slowCloudJob(boolean traced) {
    MadeUpRun made = new MadeUpRun().hadoop1();
    made.nodes = 15;
    made.maps = 326;
    made.reduces = 27;
    made.mapSeconds = 56;
    made.reduceSeconds = 310;
    made.mapInputBytes = 32 * MadeUpRun.MB;
    made.mapOutputBytes = 30_800_000;
    made.scatter = 0.03;
    Run run =
        made.set("mapred.compress.map.output", true)
            .set("mapred.child.java.opts", "-Xmx300m")
            .build();
    return run.withAttempts(
        run.attempts().stream()
            .map(
                task ->
                    timed(task, 201 / 310.0, 228 / 310.0, compressed(task))
                        .withTrace(traced ? trace(task) : null))
            .toList());
  }

  /** As Hadoop 0.20 counts: no CPU time, and no stored size of a map's output. */
  private static AttemptCounters compressed(Attempt task) {
    Map<Counter, Long> counters = new EnumMap<>(Counter.class);
    for (Counter counter : Counter.values()) {
      if (task.counters().has(counter)) {
        counters.put(counter, task.count(counter));
      }
    }
    counters.remove(Counter.CPU_MILLISECONDS);
    Long written = counters.remove(Counter.MAP_OUTPUT_MATERIALIZED_BYTES);
    counters.computeIfPresent(
        Counter.REDUCE_SHUFFLE_BYTES, (counter, raw) -> Math.round(raw * RATIO));
    counters.put(
        Counter.FILE_BYTES_WRITTEN,
        written == null ? counters.get(Counter.REDUCE_SHUFFLE_BYTES) : Math.round(written * RATIO));
    counters.put(Counter.FILE_BYTES_READ, counters.getOrDefault(Counter.REDUCE_SHUFFLE_BYTES, 0L));
    return AttemptCounters.of(counters);
  }

  /** Probes around reads and writes also time the work on each record, and the waits. */
  private static Trace trace(Attempt task) {
    long second = 1_000_000_000;
    return new Trace(
        "",
        task.kind() == Attempt.Kind.MAP
            ? Map.of(
                Probe.FUNCTION_NANOS,
                15 * second,
                Probe.READ_NANOS,
                2 * second,
                Probe.SORT_NANOS,
                20 * second,
                Probe.SORT_COMPARISONS,
                12_000_000L,
                Probe.LOCAL_WRITE_NANOS,
                7 * second,
                Probe.INTERM_COMPRESS_NANOS,
                3 * second,
                Probe.INTERM_COMPRESS_BYTES,
                32_000_000L)
            : Map.of(
                Probe.COPY_NANOS,
                190 * second,
                Probe.MERGE_NANOS,
                10 * second,
                Probe.MERGE_RECORDS,
                7_400_000L,
                Probe.INTERM_COMPRESS_NANOS,
                30 * second,
                Probe.INTERM_COMPRESS_BYTES,
                387_000_000L,
                Probe.LOCAL_WRITE_NANOS,
                60 * second,
                Probe.LOCAL_READ_NANOS,
                30 * second,
                Probe.FUNCTION_NANOS,
                40 * second),
        0);
  }

  /**
   * With a reducer's shuffle and merge ending at these shares of its time, and no mark in a map.
   */
  private static Attempt timed(
      Attempt task, double shuffled, double merged, AttemptCounters counters) {
    boolean map = task.kind() == Attempt.Kind.MAP;
    long millis = task.finishMs() - task.startMs();
    return new Attempt(
        task.kind(),
        task.task(),
        0,
        task.outcome(),
        task.failure(),
        task.host(),
        task.startMs(),
        Attempt.UNKNOWN,
        map ? Attempt.UNKNOWN : task.startMs() + Math.round(millis * shuffled),
        map ? Attempt.UNKNOWN : task.startMs() + Math.round(millis * merged),
        task.finishMs(),
        counters,
        null);
  }

  private static Forecast ask(Run run, Changes changes) {
    return new Forecaster(run, List.of(run), MadeUpRun.context(List.of(run)))
        .forecast(Question.AS_IT_RAN.with(changes));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShuffleTooSlowForAnyNetworkDoesNotGrowWithItsBytes(boolean traced) {
    Run run = slowCloudJob(traced);
    Forecast before = ask(run, Changes.NONE);
    Forecast after = ask(run, UNCOMPRESSED);

    assertThat(after.detail().reduce().shuffleBytes()).isCloseTo(387e6, withinPercentage(3));
    assertThat(after.seconds()).isLessThan(before.seconds());
    assertThat(run.seconds() * 813 / 947).isBetween(after.secondsLow(), after.secondsHigh());
  }

  @Test
  void oneReducerDoesNotInheritTheWaitsOfAllTheOthers() {
    Forecast one = ask(slowCloudJob(false), UNCOMPRESSED.with(Setting.REDUCES, 1));

    // 27 times each one's 201 s would be an hour and a half, for 10 GB.
    assertThat(one.detail().reduces().times().seconds(Phase.SHUFFLE)).isLessThan(27 * 201 / 3.0);
    assertThat(one.otherwise().get(0)).isGreaterThan(1.2);
  }
}
