package io.jobfit.core.settings;

import io.jobfit.core.run.JobConf;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A task's JVM options. Only the heap is ever edited; of several flags for it, the last wins. */
public record JvmOptions(String text) {
  /** The options of both maps and reducers, unless their own key replaces them whole. */
  public static final String SHARED_KEY = "mapred.child.java.opts";

  private static final Pattern MAX_HEAP = sizeFlag("-Xmx|-XX:MaxHeapSize=");
  private static final Pattern FLOORS =
      sizeFlag("-Xms|-Xmn|-XX:InitialHeapSize=|-XX:NewSize=|-XX:MaxNewSize=");
  private static final Pattern YOUNG = sizeFlag("-Xmn|-XX:NewSize=|-XX:MaxNewSize=");

  /** The options of a task, given {@code MAP_HEAP_MB} or {@code REDUCE_HEAP_MB}. */
  public static JvmOptions of(JobConf conf, Setting heap) {
    String text = conf.text(heap.keys().toArray(String[]::new));
    return new JvmOptions(text == null ? "" : text);
  }

  /** The heap, or -1 when no flag sets it. */
  public double maxHeapMb() {
    MatchResult flag = lastHeapFlag();
    return flag == null ? -1 : megabytes(flag);
  }

  /** The heap must be no smaller than this, or the JVM does not start. */
  public double leastHeapMb() {
    return largest(FLOORS);
  }

  /** The part of the heap that is reserved for short-lived objects, or 0 if the JVM decides. */
  public double youngMb() {
    return largest(YOUNG);
  }

  /** Whether the text is whole, and so can be handed back with another heap. */
  public boolean rewritable() {
    return !text.contains(JobConf.REDACTED) && !text.contains("${") && !text.contains("\n");
  }

  public JvmOptions withMaxHeapMb(long mb) {
    MatchResult flag = lastHeapFlag();
    String heap = "-Xmx" + mb + "m";
    return new JvmOptions(
        flag == null
            ? (text + " " + heap).strip()
            : text.substring(0, flag.start()) + heap + text.substring(flag.end()));
  }

  /** The other flags, for comparing. */
  public String withoutHeap() {
    return MAX_HEAP.matcher(text).replaceAll("").strip().replaceAll("\\s+", " ");
  }

  private @Nullable MatchResult lastHeapFlag() {
    return MAX_HEAP.matcher(text).results().reduce((first, second) -> second).orElse(null);
  }

  private double largest(Pattern flags) {
    return flags.matcher(text).results().mapToDouble(JvmOptions::megabytes).max().orElse(0);
  }

  private static Pattern sizeFlag(String names) {
    return Pattern.compile("(?<!\\S)(?:" + names + ")(\\d{1,18})([kKmMgGtT]?)(?!\\S)");
  }

  private static double megabytes(MatchResult flag) {
    String unit = flag.group(2).toLowerCase(Locale.ROOT);
    int power = unit.isEmpty() ? 0 : "kmgt".indexOf(unit) + 1;
    return Long.parseLong(flag.group(1)) * Math.pow(1024, power - 2);
  }
}
