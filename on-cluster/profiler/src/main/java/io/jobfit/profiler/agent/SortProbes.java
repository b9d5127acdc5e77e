package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import org.openjdk.btrace.core.annotations.BTrace;
import org.openjdk.btrace.core.annotations.Kind;
import org.openjdk.btrace.core.annotations.Location;
import org.openjdk.btrace.core.annotations.OnMethod;
import org.openjdk.btrace.core.annotations.Return;
import org.openjdk.btrace.core.annotations.Self;
import org.openjdk.btrace.core.annotations.Where;

/** Spills, combiners and merges, in maps and in reducers. */
@BTrace(trusted = true)
public final class SortProbes {
  private static final String BUFFER = "org.apache.hadoop.mapred.MapTask$MapOutputBuffer";
  private static final String SORTER = "org.apache.hadoop.util.IndexedSorter";
  private static final String COMBINERS = "/.*(Task.(Old|New)CombinerRunner|MergeManagerImpl)/";
  private static final String MERGERS =
      "/.*(MapTask.MapOutputBuffer|MergeManagerImpl(.*Merger)?|ReduceCopier(.InMem.*)?)/";
  private static final String MERGE_METHODS =
      "/mergeParts|merge|finalMerge|doInMemMerge|createKVIterator/";
  private static final String QUEUE = "org.apache.hadoop.mapred.Merger$MergeQueue";

  private SortProbes() {}

  @OnMethod(clazz = BUFFER, method = "/sortAndSpill|spillSingleRecord/")
  public static void spill() {
    Recording.timeline().count(Probe.SPILLS, 1);
    Recording.timeline().enter(Probe.SPILL_NANOS);
  }

  @OnMethod(
      clazz = BUFFER,
      method = "/sortAndSpill|spillSingleRecord/",
      location = @Location(Kind.RETURN))
  public static void spilled() {
    Recording.timeline().leave(Probe.SPILL_NANOS);
  }

  @OnMethod(
      clazz = BUFFER,
      method = "sortAndSpill",
      location = @Location(value = Kind.CALL, clazz = SORTER, method = "sort"))
  public static void sort(Object buffer, int from, int to, Object reporter) {
    double records = Math.max(1, to - from);
    Recording.timeline()
        .count(Probe.SORT_COMPARISONS, Math.round(records * Math.log(records) / Math.log(2)));
    Recording.timeline().enter(Probe.SORT_NANOS);
  }

  @OnMethod(
      clazz = BUFFER,
      method = "sortAndSpill",
      location = @Location(value = Kind.CALL, clazz = SORTER, method = "sort", where = Where.AFTER))
  public static void sorted() {
    Recording.timeline().leave(Probe.SORT_NANOS);
  }

  @OnMethod(clazz = COMBINERS, method = "/combine|combineAndSpill/")
  public static void combine() {
    Recording.timeline().enter(Probe.COMBINE_NANOS);
  }

  @OnMethod(
      clazz = COMBINERS,
      method = "/combine|combineAndSpill/",
      location = @Location(Kind.RETURN))
  public static void combined() {
    Recording.timeline().leave(Probe.COMBINE_NANOS);
  }

  @OnMethod(clazz = MERGERS, method = MERGE_METHODS)
  public static void merge() {
    Recording.timeline().enter(Probe.MERGE_NANOS);
  }

  @OnMethod(clazz = MERGERS, method = MERGE_METHODS, location = @Location(Kind.RETURN))
  public static void merged() {
    Recording.timeline().leave(Probe.MERGE_NANOS);
  }

  @OnMethod(clazz = QUEUE, method = "merge")
  public static void planMerge() {
    Recording.beforeMerge();
  }

  /** A combiner that runs in a merge pulls its records from it. */
  @OnMethod(clazz = QUEUE, method = "next")
  public static void take() {
    Recording.timeline().raise(Timeline.MERGING);
  }

  @OnMethod(clazz = QUEUE, method = "next", location = @Location(Kind.RETURN))
  public static void taken(@Return boolean found) {
    Timeline timeline = Recording.timeline();
    timeline.lower(Timeline.MERGING);
    Probe span = timeline.span();
    if (found && (span == Probe.MERGE_NANOS || span == Probe.COMBINE_NANOS)) {
      timeline.count(Probe.MERGE_RECORDS, 1);
    }
  }

  @OnMethod(
      clazz = "org.apache.hadoop.mapred.IFile$Writer",
      method = "close",
      location = @Location(Kind.RETURN))
  public static void runWritten(@Self Object writer) {
    Recording.afterRun(writer);
  }
}
