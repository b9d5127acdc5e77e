package io.jobfit.spark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.Hashes;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.RunHeader;
import io.jobfit.dag.run.ScannedFiles;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.settings.SparkSettings;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparkRunCodecTest {
  /** What layout 1 wrote. Stores hold such bytes, so it must always open. */
  private static final String LAYOUT_1 =
      "WgF4nF2OT0sCQRiH930ZhmEY1lVEJCz24EGiFje1LLpM7krin7VdCTzJtC0d1F1xV8hD0LGDn6YPER09"
          + "9nGKjv5uDzwP/DDkarWa2TxViyilKo5plC3Mfzqv2xeNZuvyqn2tj6fBWPp90ZW9geuIoTv0/CnJM6cX"
          + "9OFD3+eAqqeQ38lJ555NpT8C3rBalg14mq7Uem5Fr1G4yZK1tYyWyXpLmi94zDqe4xIaPAyEL0eON4Sy"
          + "tt8BUqTzaFsNk02cmSozpZWGaqFubIJYrOUM6cjxpPfoGkgo40I3CsVS+ahyYhImjGK5YlZrZ/Vm+9ZE"
          + "rpWYBvlDDwXwb0C0WZw8Rww+u/r7W2HgBZPZ6O/SDuALNBQGwA8BHclhrx2M/gIegkF2";

  private static final TaskTotals TOTALS =
      new TaskTotals(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);

  private static final SparkRun RUN =
      run(
          new Dag(
              9000,
              List.of(
                  new Stage(
                      3,
                      1,
                      "key",
                      "count at A.scala:1",
                      2,
                      List.of(1),
                      10,
                      20,
                      Stage.Status.FAILED,
                      Stage.Partitioning.ADAPTIVE,
                      8,
                      TOTALS,
                      TOTALS.plus(TOTALS),
                      List.of(new Task(5, 0, 11, 4, false, true, Failure.MEMORY, TOTALS)),
                      List.of(6),
                      new ScannedFiles(5, 100))),
              List.of(
                  new Executor("1", "node", 4, 4505, 7, 8000, Failure.LOST_NODE, 70, 99L, null)),
              List.of(new Cache(6, 8, true, 300L, 7, 1)),
              new Dag.Omitted(2, TOTALS, TaskTotals.NONE, 3)));

  private static SparkRun run(Dag dag) {
    return new SparkRun(
        new RunHeader(
            "c",
            "app_1",
            "sales",
            "ann",
            "etl",
            "sales-0123456789",
            Submitter.PYSPARK,
            RunStatus.FAILED,
            Failure.MEMORY,
            Set.of(Failure.MEMORY, Failure.DISK),
            900L,
            1000,
            true),
        "abc",
        ApplicationKind.BATCH,
        Master.YARN,
        true,
        new SparkSettings(
            "3.5.1",
            true,
            Map.of("spark.executor.memory", "4g"),
            Map.of("spark.executor.memory", SparkSettings.Source.CODE)),
        Set.of(Trait.SQL, Trait.RANDOM),
        12L,
        null,
        dag);
  }

  @Test
  void storedBytesStillOpen() {
    assertThat(SparkRunCodec.RUN.decode(Base64.getDecoder().decode(LAYOUT_1))).isEqualTo(RUN);
    assertThat(SparkRunCodec.RUN.decode(SparkRunCodec.RUN.encode(RUN))).isEqualTo(RUN);
  }

  /** Minutes and hundreds of megabytes for each task, all random, so that they compress badly. */
  private static TaskTotals large(Random random, int count) {
    long[] ms = random.longs(6, 0, 600_000L * count).toArray();
    long[] size = random.longs(9, 0, 500_000_000L * count).toArray();
    return new TaskTotals(
        count,
        ms[0],
        ms[1],
        ms[2],
        ms[3] / 10,
        ms[4] / 100,
        ms[5] / 10,
        size[0],
        size[1] / 100,
        size[2],
        size[3] / 100,
        size[4],
        size[5],
        size[6],
        size[7],
        size[8]);
  }

  @Test
  void aRunBeyondEveryLimitIsStoredInUnderAMegabyteAtTheSameCost() {
    Random random = new Random(1);
    List<Executor> executors =
        IntStream.range(0, 5000)
            .mapToObj(
                i ->
                    new Executor(
                        "" + i,
                        "ip-10-" + random.nextInt(),
                        4,
                        9000,
                        i * 1000L,
                        i * 1000L + random.nextInt(9_000_000),
                        Failure.NONE,
                        random.nextInt(),
                        random.nextLong(1L << 33),
                        random.nextLong(1L << 33)))
            .toList();
    List<Stage> stages =
        IntStream.range(0, 2500)
            .mapToObj(
                id ->
                    new Stage(
                        id,
                        0,
                        Hashes.of("" + id),
                        "count at A.scala:" + id,
                        id,
                        List.of(id - 1),
                        id * 5000L,
                        id * 6000L,
                        Stage.Status.SUCCEEDED,
                        Stage.Partitioning.FIXED,
                        10,
                        large(random, 10),
                        TaskTotals.NONE,
                        IntStream.range(0, 10)
                            .mapToObj(
                                i ->
                                    new Task(
                                        i,
                                        random.nextInt(5000),
                                        random.nextInt(9_000_000),
                                        1,
                                        true,
                                        false,
                                        Failure.NONE,
                                        large(random, 1)))
                            .toList(),
                        List.of(),
                        null))
            .toList();
    Dag full = new Dag(20_000_000, stages, executors, List.of());
    Dag bounded = DagLimits.apply(full);
    assertThat(SparkRunCodec.RUN.encode(run(bounded)).length).isLessThan(1_000_000);
    assertThat(bounded.succeeded()).isEqualTo(full.succeeded());
    assertThat(run(bounded).gbSeconds()).isCloseTo(run(full).gbSeconds(), withinPercentage(0.001));
    assertThat(bounded.stages())
        .flatMap(Stage::tasks)
        .allMatch(task -> task.executor() < bounded.executors().size());
  }
}
