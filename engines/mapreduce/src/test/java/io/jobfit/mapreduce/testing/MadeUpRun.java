package io.jobfit.mapreduce.testing;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.JobCounters;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Generates a run whose tasks each take the first free container. Its fields are set directly by
 * the tests.
 */
public final class MadeUpRun {
  public static final long MB = 1 << 20;

  public String cluster = "default";
  public int number = 1;

  /** The end of its id, if that is not its number. */
  public int serial;

  /** Why a first attempt of a reducer fails, if one does. */
  public Failure reducerFailure = Failure.NONE;

  public Run.Generation generation = Run.Generation.YARN;
  public RunStatus status = RunStatus.SUCCEEDED;
  public RunPurpose purpose = RunPurpose.PRODUCTION;
  public Failure failure = Failure.NONE;
  public String queue = "default";
  public int nodes = 4;
  public int tasksPerNode = 2;
  public int maps = 16;
  public int reduces = 4;
  public double mapSeconds = 20;
  public double reduceSeconds = 30;
  public long mapInputBytes = 128 * MB;
  public long mapOutputBytes = 32 * MB;
  public long physicalMb = 400;
  public long virtualMb = 0;
  public double hotReducer = 1;
  public long reduceGroups;

  /** The standard deviation of the tasks' times, as a share of the mean. */
  public double scatter;

  public boolean hasConf = true;
  public boolean combines;
  public Map<String, Long> counters = Map.of();
  public Lineage lineage =
      new Lineage(Submitter.JAVA, "job-1", null, null, null, null, Set.of(), Map.of());

  private final Map<String, JobConf.Entry> conf = new HashMap<>();

  public MadeUpRun() {
    set("mapred.mapper.new-api", true).set("mapred.reducer.new-api", true);
    set("yarn.nodemanager.resource.memory-mb", 10240)
        .set("yarn.nodemanager.resource.cpu-vcores", 8);
    set("yarn.scheduler.minimum-allocation-mb", 512)
        .set("yarn.nodemanager.vmem-check-enabled", false);
    set("mapreduce.map.memory.mb", 4096).set("mapreduce.reduce.memory.mb", 4096);
    set("mapred.child.java.opts", "-Xmx3276m")
        .set("mapreduce.job.reduce.slowstart.completedmaps", 1);
  }

  /** A run of a Java job, whose mapper is named after its family. */
  public static MadeUpRun of(String family, int number) {
    MadeUpRun run = new MadeUpRun().setOwn("mapreduce.job.map.class", family);
    run.number = number;
    run.lineage = new Lineage(Submitter.JAVA, family, null, null, null, null, Set.of(), Map.of());
    return run;
  }

  public MadeUpRun with(Consumer<MadeUpRun> change) {
    change.accept(this);
    return this;
  }

  public MadeUpRun set(String key, Object value) {
    conf.put(key, new JobConf.Entry(value.toString(), JobConf.ValueSource.SITE, false));
    return this;
  }

  public MadeUpRun setOwn(String key, Object value) {
    conf.put(key, new JobConf.Entry(value.toString(), JobConf.ValueSource.JOB, false));
    return this;
  }

  public MadeUpRun setFinal(String key, Object value) {
    conf.put(key, new JobConf.Entry(value.toString(), JobConf.ValueSource.SITE, true));
    return this;
  }

  public MadeUpRun hadoop1() {
    generation = Run.Generation.HADOOP_1;
    conf.keySet().removeIf(key -> key.startsWith("yarn.") || key.startsWith("mapreduce."));
    return set("mapred.reduce.slowstart.completed.maps", 1)
        .set("mapred.child.java.opts", "-Xmx1024m");
  }

  public MadeUpRun hiveStage(int stage, List<String> next, Lineage.Trait... traits) {
    number = stage;
    lineage =
        new Lineage(
            Submitter.HIVE,
            "hive-1-stage-" + stage,
            "hive-1",
            "Stage-" + stage,
            "execution",
            next,
            Set.of(traits),
            Map.of());
    return set("mapred.mapper.new-api", false)
        .set("mapred.input.format.class", "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat")
        .set("mapreduce.input.fileinputformat.split.maxsize", 256_000_000)
        .set("mapred.partitioner.class", "org.apache.hadoop.hive.ql.io.DefaultHivePartitioner");
  }

  public static ClusterContext context(List<Run> runs) {
    return new ClusterContext(ClusterSpec.undeclared("default"), ClusterStatsCollector.of(runs));
  }

  /** The attempt on another host, whose clock is off by so much, with other counters. */
  public static Attempt changed(Attempt task, String host, long skewMs, AttemptCounters counters) {
    long[] times =
        LongStream.of(
                task.startMs(),
                task.mapFinishMs(),
                task.shuffleFinishMs(),
                task.sortFinishMs(),
                task.finishMs())
            .map(time -> time > 0 ? time + skewMs : time)
            .toArray();
    return new Attempt(
        task.kind(),
        task.task(),
        task.number(),
        task.outcome(),
        task.failure(),
        host,
        times[0],
        times[1],
        times[2],
        times[3],
        times[4],
        counters,
        null);
  }

  public Run build() {
    long launch = 1_700_000_000_000L + number * 86_400_000L;
    List<Attempt> attempts = new ArrayList<>();
    long mapsEnd = waves(Attempt.Kind.MAP, maps, launch + 2000, attempts);
    long end = waves(Attempt.Kind.REDUCE, reduces, mapsEnd + 2000, attempts);
    if (reducerFailure != Failure.NONE) {
      attempts.add(
          new Attempt(
              Attempt.Kind.REDUCE,
              0,
              1,
              Attempt.AttemptStatus.FAILED,
              reducerFailure,
              "node0",
              mapsEnd,
              Attempt.UNKNOWN,
              Attempt.UNKNOWN,
              Attempt.UNKNOWN,
              mapsEnd + 1000,
              AttemptCounters.of(Map.of()),
              null));
    }
    return new Run(
        cluster,
        "job_1700000000000_%04d".formatted(serial > 0 ? serial : number),
        "made up",
        "ada",
        queue,
        status,
        failure,
        purpose,
        generation,
        false,
        launch - 5000,
        launch,
        Math.max(mapsEnd, reduces > 0 ? end : 0) + 100,
        null,
        maps,
        reduces,
        new JobCounters(counters, Map.of(), Map.of()),
        attempts,
        lineage,
        hasConf ? new JobConf(conf, "") : null);
  }

  private long waves(Attempt.Kind kind, int count, long from, List<Attempt> attempts) {
    boolean map = kind == Attempt.Kind.MAP;
    long usual = Math.round((map ? mapSeconds : reduceSeconds) * 1000);
    long end = from;
    Random random = new Random(number);
    long[] free = new long[nodes * tasksPerNode];
    Arrays.fill(free, from);
    for (int i = 0; i < count; i++) {
      double size = !map && i == 0 ? hotReducer : 1;
      long millis = Math.round(usual * size * Math.exp(scatter * random.nextGaussian()));
      int slot = 0;
      for (int other = 1; other < free.length; other++) {
        slot = free[other] < free[slot] ? other : slot;
      }
      long start = free[slot];
      free[slot] = start + millis + 1500;
      end = Math.max(end, start + millis);
      attempts.add(
          new Attempt(
              kind,
              i,
              0,
              Attempt.AttemptStatus.SUCCEEDED,
              Failure.NONE,
              "node" + slot % nodes,
              start,
              map ? start + millis * 9 / 10 : Attempt.UNKNOWN,
              map ? Attempt.UNKNOWN : start + millis / 5,
              map ? Attempt.UNKNOWN : start + millis * 3 / 10,
              start + millis,
              taskCounters(map, size, millis),
              null));
    }
    return end;
  }

  private AttemptCounters taskCounters(boolean map, double size, long millis) {
    Map<Counter, Long> values = new EnumMap<>(Counter.class);
    long records = mapOutputBytes / 50;
    long left = combines ? records / 4 : records;
    if (map) {
      values.put(Counter.HDFS_BYTES_READ, mapInputBytes);
      values.put(Counter.MAP_INPUT_RECORDS, mapInputBytes / 100);
      values.put(Counter.MAP_OUTPUT_RECORDS, records);
      if (reduces > 0) {
        values.put(Counter.MAP_OUTPUT_BYTES, records * 50);
        values.put(Counter.MAP_OUTPUT_MATERIALIZED_BYTES, left * 52 + 6L * reduces);
        values.put(Counter.COMBINE_INPUT_RECORDS, combines ? records : 0);
        values.put(Counter.COMBINE_OUTPUT_RECORDS, combines ? left : 0);
      }
    } else {
      long share = Math.round(left * maps * size / (reduces - 1 + hotReducer));
      values.put(Counter.REDUCE_INPUT_RECORDS, share);
      values.put(Counter.REDUCE_INPUT_GROUPS, reduceGroups > 0 ? reduceGroups : share / 10 + 1);
      values.put(Counter.REDUCE_SHUFFLE_BYTES, share * 52);
      values.put(Counter.HDFS_BYTES_WRITTEN, share);
    }
    values.put(Counter.CPU_MILLISECONDS, millis * 9 / 10);
    if (physicalMb > 0) {
      values.put(Counter.PHYSICAL_MEMORY_BYTES, physicalMb * MB);
      values.put(Counter.COMMITTED_HEAP_BYTES, physicalMb * MB);
      values.put(Counter.VIRTUAL_MEMORY_BYTES, virtualMb * MB);
    }
    return AttemptCounters.of(values);
  }
}
