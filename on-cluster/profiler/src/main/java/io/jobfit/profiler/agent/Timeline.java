package io.jobfit.profiler.agent;

import io.jobfit.contract.Probe;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Where one thread's time goes.
 *
 * <p>Long or rare things (a spill, a wait, a write to disk) are <em>spans</em>, which nest and are
 * timed by the clock. Things that happen for every record only leave a <em>mark</em>, since reading
 * the clock would take as long as they do. Another thread {@linkplain #sample samples} the mark,
 * and each span's time is shared out as its samples were.
 */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal, for speed. No ordinal leaves the JVM.
final class Timeline {
  /** The outermost span of a thread that is not the main one. Its unmarked time is dropped. */
  static final Probe IDLE = Probe.BACKGROUND_NANOS;

  // The mark is one of these...
  static final int NOTHING = 0;
  static final int READING = 1;
  static final int PARTITIONING = 2;
  static final int SERIALIZING = 3;
  static final int WRITING = 4;
  private static final int ACTIVITY = 7;

  // ...and any of these.
  static final int MERGING = 8;
  static final int COMPRESSING = 16;
  static final int UNCOMPRESSING = 32;

  private static final int PROBES = Probe.values().length;
  private static final int DEEPEST = 16;

  private final boolean inMap;

  private int mark;
  private final AtomicInteger visibleMark = new AtomicInteger();
  private long marksInSpan;

  private final Probe[] spans = new Probe[DEEPEST];
  private int depth;
  private volatile Probe span;
  private long since = System.nanoTime();

  private final long[] spanNanos = new long[PROBES];
  private final long[] spanMarks = new long[PROBES];
  private final long[][] samples = new long[PROBES][PROBES];
  private final long[] counts = new long[PROBES];

  Timeline(boolean inMap, Probe outermost) {
    this.inMap = inMap;
    this.span = outermost;
    spans[0] = outermost;
  }

  void mark(int activity) {
    show((mark & ~ACTIVITY) | activity);
  }

  void raise(int flag) {
    show(mark | flag);
  }

  void lower(int flag) {
    show(mark & ~flag);
  }

  /** An ordered store costs no more than a plain one, and the compiler may not drop it. */
  private void show(int next) {
    mark = next;
    marksInSpan++;
    visibleMark.lazySet(next);
  }

  void count(Probe probe, long amount) {
    counts[probe.ordinal()] += amount;
  }

  Probe span() {
    return span;
  }

  boolean isOutermost() {
    return depth == 0;
  }

  synchronized void enter(Probe phase) {
    if (depth + 1 < DEEPEST) {
      settle();
      spans[++depth] = phase;
      span = phase;
    }
  }

  /** Also leaves the spans within it, which an exception may have left open. */
  synchronized void leave(Probe phase) {
    for (int at = depth; at > 0; at--) {
      if (spans[at] == phase) {
        settle();
        depth = at - 1;
        span = spans[depth];
        return;
      }
    }
  }

  /** Replaces the outermost span. */
  synchronized void moveOnTo(Probe phase) {
    settle();
    spans[0] = phase;
    span = spans[depth];
  }

  private void settle() {
    long now = System.nanoTime();
    spanNanos[span.ordinal()] += now - since;
    spanMarks[span.ordinal()] += marksInSpan;
    since = now;
    marksInSpan = 0;
  }

  /** Enters a span only for intermediate data, and not for the job's own input or output. */
  void enterIfSorting(Probe phase) {
    if (isSorting()) {
      enter(phase);
    }
  }

  void countCompressed(int rawBytes) {
    count(isSorting() ? Probe.INTERM_COMPRESS_BYTES : Probe.OUTPUT_RAW_BYTES, rawBytes);
  }

  /** What user code uncompresses by itself is not counted. A negative length ends a stream. */
  void countUncompressed(int rawBytes) {
    if (rawBytes > 0 && isSorting()) {
      count(Probe.INTERM_UNCOMPRESS_BYTES, rawBytes);
    } else if (rawBytes > 0 && (mark & ACTIVITY) == READING) {
      count(Probe.INPUT_RAW_BYTES, rawBytes);
    }
  }

  private boolean isSorting() {
    return handlesRuns(span) || (!inMap && (mark & ACTIVITY) == READING);
  }

  /** Called by the sampling thread alone. */
  void sample(long weight) {
    Probe within = span;
    samples[within.ordinal()][phaseOf(within, visibleMark.get()).ordinal()] += weight;
  }

  private static boolean handlesRuns(Probe span) {
    return span == Probe.SPILL_NANOS
        || span == Probe.COMBINE_NANOS
        || span == Probe.MERGE_NANOS
        || span == Probe.COPY_NANOS;
  }

  private static boolean runsUserCode(Probe span) {
    return span == Probe.FUNCTION_NANOS
        || span == Probe.SETUP_NANOS
        || span == Probe.CLEANUP_NANOS
        || span == IDLE;
  }

  private Probe phaseOf(Probe within, int seen) {
    if (handlesRuns(within)) {
      if ((seen & COMPRESSING) != 0) {
        return Probe.INTERM_COMPRESS_NANOS;
      }
      if ((seen & UNCOMPRESSING) != 0) {
        return Probe.INTERM_UNCOMPRESS_NANOS;
      }
      return (seen & MERGING) != 0 ? Probe.MERGE_NANOS : within;
    }
    if ((seen & COMPRESSING) != 0 && (within == Probe.WRITE_NANOS || runsUserCode(within))) {
      return Probe.OUTPUT_COMPRESS_NANOS;
    }
    if (!runsUserCode(within)) {
      return within;
    }
    switch (seen & ACTIVITY) {
      case READING:
        if ((seen & UNCOMPRESSING) == 0) {
          return Probe.READ_NANOS;
        }
        return inMap ? Probe.INPUT_UNCOMPRESS_NANOS : Probe.INTERM_UNCOMPRESS_NANOS;
      case PARTITIONING:
        return Probe.PARTITION_NANOS;
      case SERIALIZING:
        return Probe.SERIALIZE_NANOS;
      case WRITING:
        return Probe.WRITE_NANOS;
      default:
        return within;
    }
  }

  /** The counts and the phases so far, by ordinal, with the marks' cost moved to the overhead. */
  synchronized long[] totals(double nanosPerMark) {
    settle();
    long[] totals = counts.clone();
    for (int within = 0; within < PROBES; within++) {
      long overhead = Math.min(spanNanos[within], (long) (spanMarks[within] * nanosPerMark));
      long nanos = spanNanos[within] - overhead;
      totals[Probe.OVERHEAD_NANOS.ordinal()] += overhead;
      double sampled = 0;
      for (long weight : samples[within]) {
        sampled += weight;
      }
      if (sampled == 0) {
        totals[within] += nanos;
        continue;
      }
      for (int phase = 0; phase < PROBES; phase++) {
        totals[phase] += Math.round(nanos * (samples[within][phase] / sampled));
      }
    }
    totals[IDLE.ordinal()] = 0;
    return totals;
  }
}
