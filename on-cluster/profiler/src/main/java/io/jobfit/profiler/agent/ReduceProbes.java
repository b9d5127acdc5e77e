package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import org.openjdk.btrace.core.annotations.BTrace;
import org.openjdk.btrace.core.annotations.Kind;
import org.openjdk.btrace.core.annotations.Location;
import org.openjdk.btrace.core.annotations.OnMethod;
import org.openjdk.btrace.core.annotations.Return;

/** A reducer's shuffle, and its reading of records. Hadoop 1 shuffles in ReduceCopier. */
@BTrace(trusted = true)
public final class ReduceProbes {
  private static final String SHUFFLE = "/.*(task.reduce.Shuffle|ReduceTask.ReduceCopier)/";
  private static final String FETCHERS = "/.*(reduce.(Local)?Fetcher|.MapOutputCopier)/";
  private static final String MERGERS =
      "/.*(MergeManagerImpl(.InMemoryMerger)?|ReduceCopier(.InMemFSMergeThread)?)/";
  private static final String FILES = "org.apache.hadoop.mapred.MapOutputFile";
  private static final String VALUES = "/.*(ReduceContext(Impl)?|mapred.Task.ValuesIterator)/";

  private ReduceProbes() {}

  @OnMethod(clazz = SHUFFLE, method = "/run|fetchOutputs/")
  public static void shuffle() {
    Recording.timeline().enter(Probe.SHUFFLE_WAIT_NANOS);
  }

  @OnMethod(clazz = SHUFFLE, method = "/run|fetchOutputs/", location = @Location(Kind.RETURN))
  public static void shuffled() {
    Recording.timeline().leave(Probe.SHUFFLE_WAIT_NANOS);
  }

  @OnMethod(clazz = FETCHERS, method = "/copyMapOutput|shuffleInMemory|shuffleToDisk/")
  public static void copy() {
    Recording.timeline().enter(Probe.COPY_NANOS);
  }

  /** A copy that fails throws, and ends at the latest with the visit to its host. */
  @OnMethod(
      clazz = FETCHERS,
      method = "/copyMapOutput|copyFromHost|shuffleInMemory|shuffleToDisk|finish/",
      location = @Location(Kind.RETURN))
  public static void copied() {
    Recording.timeline().leave(Probe.COPY_NANOS);
  }

  @OnMethod(clazz = "/.*task.reduce.(IFileWrapped|InMemory|OnDisk)MapOutput/", method = "shuffle")
  public static void receive(
      Object host, Object in, long bytes, long rawBytes, Object metrics, Object reporter) {
    Recording.timeline().count(Probe.SHUFFLE_RAW_BYTES, rawBytes);
  }

  @OnMethod(
      clazz = MERGERS,
      method = "/merge|finalMerge|doInMemMerge|createKVIterator/",
      location = @Location(value = Kind.CALL, clazz = FILES, method = "getInputFileForWrite"))
  public static void mergeToDisk() {
    Recording.timeline().count(Probe.SPILLS, 1);
  }

  @OnMethod(clazz = VALUES, method = "/nextKeyValue|readNextKey|readNextValue/")
  public static void read() {
    Recording.beforeRecord();
  }

  @OnMethod(
      clazz = VALUES,
      method = "/nextKeyValue|readNextKey|readNextValue/",
      location = @Location(Kind.RETURN))
  public static void wasRead() {
    Recording.timeline().mark(Timeline.NOTHING);
  }

  @OnMethod(
      clazz = VALUES,
      method = "/nextKey|more/",
      type = "boolean ()",
      location = @Location(Kind.RETURN))
  public static void nextGroup(@Return boolean found) {
    if (!found) {
      Recording.afterLastRecord();
    }
  }
}
