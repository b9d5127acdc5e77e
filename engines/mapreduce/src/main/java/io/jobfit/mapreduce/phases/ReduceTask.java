package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * What a reducer does to its input under some settings.
 *
 * @param shuffleBytes fetched, as stored
 * @param spilledRecords every record read back from disk, as often as it is read
 */
public record ReduceTask(
    double shuffleBytes, double spilledRecords, double localBytesRead, double localBytesWritten) {

  public static final ReduceTask NONE = new ReduceTask(0, 0, 0, 0);

  public static ReduceTask run(
      ReduceFlow flow, ShuffleData data, Settings settings, Generation generation, PhaseWork work) {
    SpillFiles disk = new SpillFiles(data, settings, work);
    double records = flow.records();
    double rawBytes = records * disk.recordBytes;
    work.add(Phase.SETUP, CostFactor.SETUP_CPU_COST, 1);
    fetch(flow, records * disk.storedBytes, settings, work);

    double perSegment = records / flow.maps();
    double segmentBytes = rawBytes / flow.maps();
    double buffer = shuffleBufferBytes(settings);
    double files;
    double onDisk;
    double inMemory = 0;
    if (segmentBytes > buffer * settings.get(Setting.SHUFFLE_LIMIT_PERCENT)) {
      files = flow.maps();
      onDisk = records;
      disk.store(Phase.SHUFFLE, records);
    } else {
      double perMerge = segmentsPerMerge(segmentBytes, settings, generation);
      files = Math.floor(flow.maps() / perMerge);
      onDisk = files * perMerge * perSegment;
      inMemory = Math.max(0, records - onDisk);
      disk.uncompress(Phase.SHUFFLE, records);
      disk.merge(Phase.SHUFFLE, onDisk, perMerge);
      if (settings.on(Setting.COMBINER) && data.combinesInReducer() && onDisk > 0) {
        work.add(Phase.SHUFFLE, CostFactor.COMBINE_CPU_COST, onDisk);
        onDisk = files * combined(perSegment, perMerge, flow);
      }
      disk.write(Phase.SHUFFLE, onDisk);
    }

    double kept = Math.min(inMemory, reduceBufferBytes(settings, generation) / disk.recordBytes);
    double evicted = inMemory - kept;
    if (evicted > 0) {
      disk.merge(Phase.MERGE, evicted, evicted / perSegment);
      disk.write(Phase.MERGE, evicted);
      files++;
      onDisk += evicted;
    }
    double factor = settings.get(Setting.SORT_FACTOR);
    disk.mergeDown(onDisk, files, factor);

    disk.read(Phase.REDUCE, onDisk);
    double width = Math.min(files, factor) + (kept > 0 ? kept / perSegment : 0);
    disk.merge(Phase.REDUCE, onDisk + kept, width);
    work.add(Phase.REDUCE, CostFactor.REDUCE_CPU_COST, flow.functionRecords(onDisk + kept));
    JobOutput.write(flow.writtenBytes(), settings, work);
    work.add(Phase.CLEANUP, CostFactor.CLEANUP_CPU_COST, 1);
    double stored = disk.storedBytes;
    return new ReduceTask(
        records * stored,
        disk.recordsRead,
        disk.recordsRead * stored,
        disk.recordsWritten * stored);
  }

  public static double shuffleBufferBytes(Settings settings) {
    return heapBytes(settings) * settings.get(Setting.SHUFFLE_BUFFER_PERCENT);
  }

  /**
   * What may stay in memory during the reduce: a share of the shuffle buffer, or once of the heap.
   */
  public static double reduceBufferBytes(Settings settings, Generation generation) {
    double whole =
        generation == Generation.YARN ? shuffleBufferBytes(settings) : heapBytes(settings);
    return whole * settings.get(Setting.REDUCE_BUFFER_PERCENT);
  }

  private static double heapBytes(Settings settings) {
    return settings.heapMb(TaskType.REDUCE) * (1 << 20);
  }

  /** One copier serves a host at a time. More hide each other's latency, until the link is full. */
  private static void fetch(ReduceFlow flow, double bytes, Settings settings, PhaseWork work) {
    double streams = Math.min(settings.get(Setting.PARALLEL_COPIES), flow.hosts());
    work.add(Phase.SHUFFLE, CostFactor.SEGMENT_COST, flow.maps() / streams);
    work.add(Phase.SHUFFLE, CostFactor.NETWORK_COST, bytes * Math.max(1, 1.5 / streams));
  }

  private static double segmentsPerMerge(
      double segmentBytes, Settings settings, Generation generation) {
    double threshold = shuffleBufferBytes(settings) * settings.get(Setting.SHUFFLE_MERGE_PERCENT);
    double segments = Math.max(1, Math.ceil(threshold / Math.max(1, segmentBytes)));
    double most = settings.get(Setting.INMEM_MERGE_THRESHOLD);
    return generation == Generation.HADOOP_1 && most > 0 ? Math.min(segments, most) : segments;
  }

  /** Keys grow as a power of the segments merged, from those of one up to all of the reducer's. */
  private static double combined(double perSegment, double segments, ReduceFlow flow) {
    double all = Math.max(perSegment, Math.min(flow.groups(), flow.records()));
    double way = flow.maps() <= 1 ? 1 : Math.log(segments) / Math.log(flow.maps());
    return perSegment * Math.pow(all / perSegment, way);
  }
}
