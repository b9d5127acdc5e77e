package io.jobfit.mapreduce.run;

import io.jobfit.contract.Stamps;
import java.util.List;
import java.util.Set;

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

  private static final Set<String> KEYS =
      Set.of(
          // Tunable settings, as Hadoop 2 and 3 and then as Hadoop 1 spell them.
          "mapreduce.task.io.sort.mb",
          "io.sort.mb",
          "io.sort.record.percent",
          "mapreduce.map.sort.spill.percent",
          "io.sort.spill.percent",
          "mapreduce.task.io.sort.factor",
          "io.sort.factor",
          "mapreduce.map.combine.minspills",
          "min.num.spills.for.combine",
          "mapreduce.map.output.compress",
          "mapred.compress.map.output",
          "mapreduce.map.output.compress.codec",
          "mapred.map.output.compression.codec",
          "mapreduce.job.reduces",
          "mapred.reduce.tasks",
          "mapreduce.job.reduce.slowstart.completedmaps",
          "mapred.reduce.slowstart.completed.maps",
          "mapreduce.reduce.shuffle.input.buffer.percent",
          "mapred.job.shuffle.input.buffer.percent",
          "mapreduce.reduce.shuffle.merge.percent",
          "mapred.job.shuffle.merge.percent",
          "mapreduce.reduce.shuffle.memory.limit.percent",
          "mapreduce.reduce.merge.inmem.threshold",
          "mapred.inmem.merge.threshold",
          "mapreduce.reduce.input.buffer.percent",
          "mapred.job.reduce.input.buffer.percent",
          "mapreduce.output.fileoutputformat.compress",
          "mapred.output.compress",
          "mapreduce.output.fileoutputformat.compress.codec",
          "mapred.output.compression.codec",
          "mapreduce.reduce.shuffle.parallelcopies",
          "mapred.reduce.parallel.copies",
          "mapreduce.input.fileinputformat.split.minsize",
          "mapred.min.split.size",
          "mapreduce.input.fileinputformat.split.maxsize",
          "mapred.max.split.size",
          "mapreduce.job.maps",
          "mapred.map.tasks",
          "mapreduce.input.fileinputformat.numinputfiles",
          "mapreduce.input.num.files",
          "mapreduce.input.fileinputformat.split.minsize.per.node",
          "mapred.min.split.size.per.node",
          "mapreduce.input.fileinputformat.split.minsize.per.rack",
          "mapred.min.split.size.per.rack",
          // Memory.
          "mapreduce.map.resource.memory-mb",
          "mapreduce.map.resource.memory",
          "mapreduce.reduce.resource.memory-mb",
          "mapreduce.reduce.resource.memory",
          "mapreduce.admin.map.child.java.opts",
          "mapreduce.admin.reduce.child.java.opts",
          "mapreduce.map.memory.mb",
          "mapreduce.reduce.memory.mb",
          "mapreduce.map.java.opts",
          "mapreduce.reduce.java.opts",
          "mapred.child.java.opts",
          "mapred.map.child.java.opts",
          "mapred.reduce.child.java.opts",
          "mapreduce.job.heap.memory-mb.ratio",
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
          "mapreduce.job.combine.class",
          "mapreduce.combine.class",
          "mapred.combiner.class",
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
          "mapreduce.task.profile",
          "mapred.task.profile",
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
          "hive.exec.reducers.bytes.per.reducer",
          "hive.exec.reducers.max",
          "hive.exec.max.dynamic.partitions.pernode",
          "hive.map.aggr",
          "hive.map.aggr.hash.percentmemory",
          "hive.auto.convert.join",
          "hive.mapjoin.smalltable.filesize",
          "hive.auto.convert.join.noconditionaltask.size",
          "pig.exec.reducers.bytes.per.reducer",
          "pig.exec.reducers.max",
          "pig.maxCombinedSplitSize",
          "pig.splitCombination",
          "pig.noSplitCombination",
          "pig.job.feature",
          "pig.info.reducers.requested.parallel",
          "pig.info.reducers.default.parallel",
          "pig.info.reducers.estimated.parallel");

  private KeptKeys() {}

  public static boolean contains(String key) {
    return KEYS.contains(key) || pairsPathsWithClasses(key);
  }

  public static boolean pairsPathsWithClasses(String key) {
    return MAPPERS_BY_INPUT.contains(key) || FORMATS_BY_INPUT.contains(key);
  }
}
