package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;

/**
 * What a map does to its output under some settings.
 *
 * @param spilledRecords every record written to disk, as often as it is written
 * @param finalRecords the records that it hands to the reducers
 * @param finalBytes their stored size
 */
public record MapTask(
    double spills,
    double spilledRecords,
    double finalRecords,
    double finalBytes,
    double localBytesRead,
    double localBytesWritten) {

  public static final MapTask NO_SHUFFLE = new MapTask(0, 0, 0, 0, 0, 0);

  /** What a record takes in the sort buffer, besides its own bytes. */
  public static final double METADATA_BYTES = 16;

  /** A spill's partition is a section of one file, and far cheaper than the file. */
  private static final double PARTITIONS_PER_FILE_COST = 20;

  public static MapTask run(
      MapFlow flow,
      ShuffleData data,
      Settings settings,
      int reducers,
      Generation generation,
      PhaseWork work) {
    work.add(Phase.SETUP, CostFactor.SETUP_CPU_COST, 1);
    work.add(Phase.READ, CostFactor.READ_HDFS_IO_COST, flow.inputBytes());
    work.add(Phase.MAP, CostFactor.MAP_CPU_COST, flow.inputRecords());
    work.add(Phase.CLEANUP, CostFactor.CLEANUP_CPU_COST, 1);
    if (reducers == 0) {
      JobOutput.write(flow.writtenBytes(), settings, work);
      return NO_SHUFFLE;
    }
    double records = flow.outputRecords();
    if (records == 0) {
      return NO_SHUFFLE;
    }
    work.add(Phase.COLLECT, CostFactor.PARTITION_CPU_COST, records);
    work.add(Phase.COLLECT, CostFactor.SERDE_CPU_COST, records);

    SpillFiles disk = new SpillFiles(data, settings, work);
    double perSpill = recordsPerSpill(flow.outputBytes() / records, settings, generation);
    double spills = Math.ceil(records / perSpill);
    double fileCost = 1 + reducers / PARTITIONS_PER_FILE_COST;
    Spiller spiller = new Spiller(data, settings.on(Setting.COMBINER), fileCost, disk, work);
    double last = records - (spills - 1) * perSpill;
    // A map whose last records fit in the buffer during a spill ends without waiting for it.
    double capacity = perSpill * (1 / settings.get(Setting.SPILL_PERCENT) - 1);
    double unfinished = spills > 1 && last <= capacity ? 1 : 0;
    double spilled =
        spiller.spill(Phase.SPILL, spills - 1 - unfinished, perSpill)
            + spiller.spill(Phase.LAST_SPILL, unfinished, perSpill)
            + spiller.spill(Phase.LAST_SPILL, 1, last);

    double left = spilled;
    if (spills > 1) {
      double factor = settings.get(Setting.SORT_FACTOR);
      work.add(Phase.MERGE, CostFactor.SEGMENT_COST, spills * fileCost);
      disk.mergeDown(spilled, spills, factor);
      disk.read(Phase.MERGE, spilled);
      disk.merge(Phase.MERGE, spilled, Math.min(spills, factor));
      if (spiller.combines() && spills >= settings.get(Setting.MIN_SPILLS_FOR_COMBINE)) {
        work.add(Phase.MERGE, CostFactor.COMBINE_CPU_COST, spilled);
        left = Math.min(spilled, data.combiner().left(records));
      }
      disk.write(Phase.MERGE, left);
    }
    double stored = disk.storedBytes;
    return new MapTask(
        spills,
        disk.recordsWritten,
        left,
        left * stored,
        disk.recordsRead * stored,
        disk.recordsWritten * stored);
  }

  /**
   * Data and 16 bytes of metadata per record share the buffer, so narrow records spill early.
   * Hadoop 1 gives each a fixed part, and spills when either is full.
   */
  public static double recordsPerSpill(
      double recordBytes, Settings settings, Generation generation) {
    double threshold =
        settings.get(Setting.SORT_MB) * (1 << 20) * settings.get(Setting.SPILL_PERCENT);
    if (generation == Generation.YARN) {
      return Math.max(1, Math.floor(threshold / (recordBytes + METADATA_BYTES)));
    }
    double metadata = settings.get(Setting.RECORD_PERCENT);
    double byMetadata = threshold * metadata / METADATA_BYTES;
    return Math.max(1, Math.floor(Math.min(byMetadata, threshold * (1 - metadata) / recordBytes)));
  }

  /** Adds a share of another task's figures, to average several kinds of map. */
  public MapTask plus(MapTask other, double share) {
    return new MapTask(
        spills + share * other.spills,
        spilledRecords + share * other.spilledRecords,
        finalRecords + share * other.finalRecords,
        finalBytes + share * other.finalBytes,
        localBytesRead + share * other.localBytesRead,
        localBytesWritten + share * other.localBytesWritten);
  }

  private record Spiller(
      ShuffleData data, boolean combines, double fileCost, SpillFiles disk, PhaseWork work) {

    /** Sorts, combines and writes some equal spills, and returns the records written. */
    double spill(Phase phase, double count, double records) {
      if (count == 0) {
        return 0;
      }
      work.add(phase, CostFactor.SEGMENT_COST, count * fileCost);
      work.add(phase, CostFactor.SORT_CPU_COST, count * Merges.comparisonsToSort(records));
      double left = records;
      if (combines) {
        work.add(phase, CostFactor.COMBINE_CPU_COST, count * records);
        left = data.combiner().left(records);
      } else {
        // A combiner's cost includes taking the records from the buffer and framing its own.
        disk.merge(phase, count * records, 1);
      }
      disk.write(phase, count * left);
      return count * left;
    }
  }
}
