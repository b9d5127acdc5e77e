package io.jobfit.mapreduce.run;

import io.jobfit.contract.Stamps;
import io.jobfit.mapreduce.settings.Setting;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The allow-list. Configurations hold passwords and query text, so every other key is dropped as
 * the file is read.
 */
public final class KeptKeys {
  /** These pair each input path with its mapper. Only the classes are kept, in order of name. */
  public static final List<String> MAPPERS_BY_INPUT =
      List.of("mapreduce.input.multipleinputs.dir.mappers", "mapred.input.dir.mappers");

  /** The same for each path's input format. */
  public static final List<String> FORMATS_BY_INPUT =
      List.of("mapreduce.input.multipleinputs.dir.formats", "mapred.input.dir.formats");

  private static final Set<String> OTHERS =
      Set.of(
          // Output and splits.
          "mapreduce.output.fileoutputformat.compress.codec",
          "mapred.output.compression.codec",
          "mapreduce.input.fileinputformat.split.minsize.per.node",
          "mapred.min.split.size.per.node",
          "mapreduce.input.fileinputformat.split.minsize.per.rack",
          "mapred.min.split.size.per.rack",
          // Memory.
          "mapreduce.admin.map.child.java.opts",
          "mapreduce.admin.reduce.child.java.opts",
          "mapreduce.reduce.memory.totalbytes",
          "mapreduce.map.cpu.vcores",
          "mapreduce.reduce.cpu.vcores",
          "yarn.app.mapreduce.am.resource.mb",
          "mapreduce.job.ubertask.enable",
          "mapreduce.job.ubertask.maxmaps",
          "mapreduce.job.ubertask.maxreduces",
          // Classes.
          "mapred.mapper.new-api",
          "mapred.reducer.new-api",
          "mapreduce.job.map.class",
          "mapreduce.map.class",
          "mapred.mapper.class",
          "mapreduce.job.reduce.class",
          "mapreduce.reduce.class",
          "mapred.reducer.class",
          "mapreduce.job.partitioner.class",
          "mapreduce.partitioner.class",
          "mapred.partitioner.class",
          "mapreduce.job.inputformat.class",
          "mapreduce.inputformat.class",
          "mapred.input.format.class",
          "mapreduce.job.outputformat.class",
          "mapreduce.outputformat.class",
          "mapred.output.format.class",
          "mapreduce.output.lazyoutputformat.outputformat",
          "mapreduce.map.output.key.class",
          "mapred.mapoutput.key.class",
          "mapreduce.map.output.value.class",
          "mapred.mapoutput.value.class",
          "mapreduce.job.output.key.class",
          "mapred.output.key.class",
          "mapreduce.job.output.value.class",
          "mapred.output.value.class",
          "mapreduce.job.map.output.collector.class",
          // The scheduler and the nodes.
          "mapreduce.job.queuename",
          "mapred.job.queue.name",
          "yarn.resourcemanager.scheduler.class",
          "yarn.scheduler.minimum-allocation-mb",
          "yarn.scheduler.maximum-allocation-mb",
          "yarn.scheduler.increment-allocation-mb",
          "yarn.scheduler.fair.assignmultiple",
          "yarn.nodemanager.resource.memory-mb",
          "yarn.nodemanager.resource.cpu-vcores",
          "yarn.nodemanager.vmem-check-enabled",
          "yarn.nodemanager.vmem-pmem-ratio",
          "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms",
          "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms",
          "yarn.app.mapreduce.am.job.reduce.rampup.limit",
          "mapreduce.job.running.map.limit",
          "mapreduce.job.running.reduce.limit",
          "mapred.tasktracker.map.tasks.maximum",
          "mapred.tasktracker.reduce.tasks.maximum",
          "mapred.job.reuse.jvm.num.tasks",
          "dfs.blocksize",
          "dfs.block.size",
          "dfs.replication",
          "mapreduce.map.speculative",
          "mapreduce.reduce.speculative",
          // What a one-task sample was cut from.
          Stamps.SAMPLE_SPLITS,
          Stamps.SAMPLE_INPUT_BYTES,
          Stamps.SAMPLE_SPLIT_BYTES,
          Stamps.SAMPLE_REDUCES,
          // What advice a run had, and what the tuner saw of it.
          Stamps.RECOMMENDATION,
          Stamps.REPLACED,
          Stamps.CODE,
          Stamps.INPUT_BYTES,
          // What pairs the runs of a training benchmark.
          Stamps.BENCHMARK_NAME,
          Stamps.NODE_TYPE,
          // Hive and Pig.
          "hive.exec.reducers.max",
          "hive.exec.max.dynamic.partitions.pernode",
          "hive.map.aggr",
          "hive.map.aggr.hash.percentmemory",
          "hive.auto.convert.join",
          "hive.mapjoin.smalltable.filesize",
          "hive.auto.convert.join.noconditionaltask.size",
          "pig.exec.reducers.max",
          "pig.splitCombination",
          "pig.noSplitCombination",
          "pig.job.feature",
          "pig.info.reducers.requested.parallel",
          "pig.info.reducers.default.parallel",
          "pig.info.reducers.estimated.parallel");

  private static final Set<String> ALL =
      Stream.concat(
              Stream.of(Setting.values()).map(Setting::keys),
              Stream.of(OTHERS, MAPPERS_BY_INPUT, FORMATS_BY_INPUT))
          .flatMap(Collection::stream)
          .collect(Collectors.toCollection(HashSet::new));

  private KeptKeys() {}

  public static boolean contains(String key) {
    return ALL.contains(key);
  }

  public static boolean pairsPathsWithClasses(String key) {
    return MAPPERS_BY_INPUT.contains(key) || FORMATS_BY_INPUT.contains(key);
  }
}
