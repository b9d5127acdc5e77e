package io.jobfit.contract;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The counters that a profiled task attempt leaves in its history. {@link #of} recognizes them.
 *
 * <p>An attempt is profiled if it has {@link #VERSION}. A counter that it then lacks is zero. Only
 * an attempt's own values mean anything: the job's totals add up versions and hashes too.
 *
 * <p>Times are elapsed nanoseconds. They are exclusive (no phase includes another), already scaled
 * up from samples, and already less the probes' own cost. A phase is on the task's main thread
 * unless it says otherwise, so the {@linkplain #isPhase phases}, less {@link #BACKGROUND_NANOS},
 * plus {@link #OVERHEAD_NANOS} and {@link #AGENT_NANOS}, add up to the JVM's age at the task's end.
 * Record counts, and bytes as stored, are in Hadoop's own counters.
 */
public enum Probe {
  /** The version of this list, {@link #CURRENT_VERSION}. */
  VERSION,
  /**
   * Maps: a positive hash that the maps of one logical input share. It is made of the input's path
   * as the job was given it, and of the mapper that MultipleInputs chose. Zero if unknown.
   */
  INPUT_ID,

  /** From the JVM's start until Hadoop starts to run the task, without {@link #AGENT_NANOS}. */
  STARTUP_NANOS,
  /** From then to the first record, but for a reducer's shuffle. Has the user's own set-up. */
  SETUP_NANOS,
  /**
   * Maps: the record reader, with its reads from HDFS. Reducers: taking records from the last merge
   * and deserializing them, without the reads from disk.
   */
  READ_NANOS,
  /** Maps: the codec of a compressed input. */
  INPUT_UNCOMPRESS_NANOS,
  /** The user's map or reduce function. For Streaming, feeding the process and waiting for it. */
  FUNCTION_NANOS,
  /** Maps: the partitioner. Hadoop calls none for a single reducer. */
  PARTITION_NANOS,
  /** Maps: serializing output records into the sort buffer. For Streaming, on another thread. */
  SERIALIZE_NANOS,
  /** Maps: blocked until the spill thread has made room or finished. Idle, so no cost. */
  SPILL_WAIT_NANOS,
  /** Maps: sorting the buffer. The last spill is on the main thread, the others are not. */
  SORT_NANOS,
  /** The combiner, in spills and in merges, with its reading and writing of records. Any thread. */
  COMBINE_NANOS,
  /** Maps: the rest of a spill, which is opening files and framing records. Any thread. */
  SPILL_NANOS,
  /** Merging sorted runs into a new one, without disk, codec and combiner. Any thread. */
  MERGE_NANOS,
  /** Reading intermediate data from the local disk. Any thread. */
  LOCAL_READ_NANOS,
  /** Writing intermediate data to the local disk. Any thread. */
  LOCAL_WRITE_NANOS,
  /** Compressing {@link #INTERM_COMPRESS_BYTES}. Any thread. */
  INTERM_COMPRESS_NANOS,
  /** Uncompressing {@link #INTERM_UNCOMPRESS_BYTES}. Any thread. */
  INTERM_UNCOMPRESS_NANOS,
  /** Reducers: waiting for the maps, the fetchers and their merges. Idle, so no cost. */
  SHUFFLE_WAIT_NANOS,
  /** Reducers: copying map outputs over the network, summed over the fetcher threads. */
  COPY_NANOS,
  /** The record writer of the job's output, with its writes to HDFS and its closing. */
  WRITE_NANOS,
  /** Compressing {@link #OUTPUT_RAW_BYTES}. */
  OUTPUT_COMPRESS_NANOS,
  /** After the last record: the user's clean-up and the commit, but no spill, merge or write. */
  CLEANUP_NANOS,

  /** How much of the phases above ran on other threads, alongside the main one. */
  BACKGROUND_NANOS,
  /** The estimated cost of the probes on the main thread, which was taken out of the phases. */
  OVERHEAD_NANOS,
  /** What starting the profiler added to the JVM's start. */
  AGENT_NANOS,

  /** Maps: what a compressed input's codec gave out. Zero if no Hadoop codec read it. */
  INPUT_RAW_BYTES,
  /** What the output's codec took in. Zero if no Hadoop codec wrote it. */
  OUTPUT_RAW_BYTES,
  /** Maps: spills. Reducers: merges from memory to disk. */
  SPILLS,
  /** Maps: the sum over spills of n log2 n, for the n records sorted. */
  SORT_COMPARISONS,
  /** Maps: the records that spills wrote, after the combiner. */
  SPILL_RECORDS,
  /** Maps: their bytes before compression, with two or more bytes of framing a record. */
  SPILL_RAW_BYTES,
  /** Maps: their bytes on disk. */
  SPILL_BYTES,
  /** Merges that wrote a sorted run. For maps, those of the partition that took the most. */
  MERGE_PASSES,
  /** The records that those merges wrote, in all partitions: the work of {@link #MERGE_NANOS}. */
  MERGE_RECORDS,
  /** The uncompressed bytes that spills and merges compressed. */
  INTERM_COMPRESS_BYTES,
  /** The uncompressed bytes that fetchers, merges and the reducer's reading uncompressed. */
  INTERM_UNCOMPRESS_BYTES,
  /** Reducers: the fetched map outputs' bytes when uncompressed, with their framing. */
  SHUFFLE_RAW_BYTES,

  /** Bytes of heap in use when Hadoop starts to run the task, without the newest garbage. */
  STARTUP_MEM,
  /** How many bytes that grew by during set-up, without the sort buffer. */
  SETUP_MEM,
  /** How many bytes it grew by from the first record to the last. */
  FUNCTION_MEM,
  /** How many bytes it grew by in the user's clean-up. */
  CLEANUP_MEM;

  /** The group where Hadoop has no {@link #UNLIMITED_GROUP}. Its counters have these names. */
  public static final String GROUP = "jobfit.profile";

  /**
   * The group on Hadoop 2 and 3. A job fails once its tasks have used more than 120 names of
   * counters between them, and no task can know what the others use. The counters of file systems
   * alone are exempt, so each probe poses as one, under its {@link #unlimitedName}.
   */
  public static final String UNLIMITED_GROUP = "org.apache.hadoop.mapreduce.FileSystemCounter";

  public static final long CURRENT_VERSION = 1;

  private static final Map<String, Probe> BY_NAME = new HashMap<>();

  static {
    for (Probe probe : values()) {
      BY_NAME.put(probe.name(), probe);
      BY_NAME.put(probe.unlimitedName(), probe);
    }
  }

  /** Whether this is the time of one of the task's phases. */
  public boolean isPhase() {
    return compareTo(STARTUP_NANOS) >= 0 && compareTo(CLEANUP_NANOS) <= 0;
  }

  /** A scheme, which has no underscore, and the kind of count that the fewest tools add up. */
  public String unlimitedName() {
    return "JOBFIT." + name().replace('_', '.') + "_LARGE_READ_OPS";
  }

  /** The probe that a history's counter stands for, or null if it is some other counter. */
  public static @Nullable Probe of(String group, String counter) {
    return group.equals(GROUP) || group.equals(UNLIMITED_GROUP) ? BY_NAME.get(counter) : null;
  }
}
