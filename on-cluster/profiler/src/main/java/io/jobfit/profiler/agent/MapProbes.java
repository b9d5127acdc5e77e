package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import org.openjdk.btrace.core.annotations.BTrace;
import org.openjdk.btrace.core.annotations.Kind;
import org.openjdk.btrace.core.annotations.Location;
import org.openjdk.btrace.core.annotations.OnMethod;
import org.openjdk.btrace.core.annotations.Return;
import org.openjdk.btrace.core.annotations.Where;

/** A map's records, from the reader to the sort buffer. */
@BTrace(trusted = true)
public final class MapProbes {
  private static final String NEW_READER =
      "org.apache.hadoop.mapred.MapTask$NewTrackingRecordReader";
  private static final String READERS = "/.*MapTask.(NewTracking|Tracked)RecordReader/";
  private static final String COLLECTORS = "/.*MapTask.(New|Old)OutputCollector/";
  private static final String BUFFER = "org.apache.hadoop.mapred.MapTask$MapOutputBuffer";
  private static final String BUFFER_PARTS = "/.*MapTask.MapOutputBuffer(.Buffer)?/";
  private static final String CONDITION = "java.util.concurrent.locks.Condition";

  private MapProbes() {}

  @OnMethod(clazz = NEW_READER, method = "initialize")
  public static void newSplit(Object split, Object context) {
    Recording.noteSplit(split);
  }

  @OnMethod(clazz = "org.apache.hadoop.mapred.MapTask", method = "updateJobWithSplit")
  public static void oldSplit(Object conf, Object split) {
    Recording.noteSplit(split);
  }

  @OnMethod(clazz = READERS, method = "/nextKeyValue|moveToNext/")
  public static void read() {
    Recording.beforeRecord();
  }

  @OnMethod(
      clazz = READERS,
      method = "/nextKeyValue|moveToNext/",
      location = @Location(Kind.RETURN))
  public static void wasRead(@Return boolean found) {
    Recording.timeline().mark(Timeline.NOTHING);
    if (!found) {
      Recording.afterLastRecord();
    }
  }

  @OnMethod(clazz = COLLECTORS, method = "/write|collect/")
  public static void partition() {
    Recording.timeline().mark(Timeline.PARTITIONING);
  }

  @OnMethod(clazz = BUFFER, method = "collect")
  public static void serialize() {
    Recording.timeline().mark(Timeline.SERIALIZING);
  }

  @OnMethod(clazz = BUFFER, method = "collect", location = @Location(Kind.RETURN))
  public static void serialized() {
    Recording.timeline().mark(Timeline.NOTHING);
  }

  @OnMethod(
      clazz = BUFFER_PARTS,
      method = "/collect|write/",
      location = @Location(value = Kind.CALL, clazz = CONDITION, method = "await"))
  public static void awaitRoom() {
    Recording.timeline().enter(Probe.SPILL_WAIT_NANOS);
  }

  @OnMethod(
      clazz = BUFFER_PARTS,
      method = "/collect|write/",
      location =
          @Location(value = Kind.CALL, clazz = CONDITION, method = "await", where = Where.AFTER))
  public static void gotRoom() {
    Recording.timeline().leave(Probe.SPILL_WAIT_NANOS);
  }

  /** What a flush does besides the last spill and the merge is to wait for the spill thread. */
  @OnMethod(clazz = BUFFER, method = "flush")
  public static void flush() {
    Recording.timeline().enter(Probe.SPILL_WAIT_NANOS);
  }

  @OnMethod(clazz = BUFFER, method = "flush", location = @Location(Kind.RETURN))
  public static void flushed() {
    Recording.timeline().leave(Probe.SPILL_WAIT_NANOS);
  }
}
