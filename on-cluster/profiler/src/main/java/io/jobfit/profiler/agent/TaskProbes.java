package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import org.openjdk.btrace.core.annotations.BTrace;
import org.openjdk.btrace.core.annotations.Kind;
import org.openjdk.btrace.core.annotations.Location;
import org.openjdk.btrace.core.annotations.OnMethod;
import org.openjdk.btrace.core.annotations.Self;

/** A task's beginning, its output and its end. */
@BTrace(trusted = true)
public final class TaskProbes {
  private static final String TASK = "org.apache.hadoop.mapred.Task";
  private static final String WRITERS =
      "/.*Task.(NewDirectOutputCollector|DirectMapOutputCollector|...TrackingRecordWriter)/";
  private static final String STREAMING = "org.apache.hadoop.streaming.PipeMapRed";

  private TaskProbes() {}

  @OnMethod(clazz = "org.apache.hadoop.mapred.MapTask", method = "run")
  public static void map(@Self Object task, Object conf, Object umbilical) {
    Recording.begin(task, conf, true);
  }

  @OnMethod(clazz = "org.apache.hadoop.mapred.ReduceTask", method = "run")
  public static void reduce(@Self Object task, Object conf, Object umbilical) {
    Recording.begin(task, conf, false);
  }

  @OnMethod(clazz = WRITERS, method = "/write|collect/")
  public static void write() {
    Recording.timeline().mark(Timeline.WRITING);
  }

  @OnMethod(clazz = WRITERS, method = "/write|collect/", location = @Location(Kind.RETURN))
  public static void written() {
    Recording.timeline().mark(Timeline.NOTHING);
  }

  @OnMethod(clazz = WRITERS, method = "close")
  public static void closeOutput() {
    Recording.timeline().enter(Probe.WRITE_NANOS);
  }

  @OnMethod(clazz = WRITERS, method = "close", location = @Location(Kind.RETURN))
  public static void outputClosed() {
    Recording.timeline().leave(Probe.WRITE_NANOS);
  }

  /** A Streaming process is still at work on its records after the last was handed to it. */
  @OnMethod(clazz = STREAMING, method = "waitOutputThreads")
  public static void awaitProcess() {
    Recording.timeline().enter(Probe.FUNCTION_NANOS);
  }

  @OnMethod(clazz = STREAMING, method = "waitOutputThreads", location = @Location(Kind.RETURN))
  public static void processEnded() {
    Recording.timeline().leave(Probe.FUNCTION_NANOS);
  }

  @OnMethod(clazz = TASK, method = "done")
  public static void commit() {
    Recording.beforeCommit();
  }

  @OnMethod(clazz = TASK, method = "sendLastUpdate")
  public static void end() {
    Recording.end();
  }
}
