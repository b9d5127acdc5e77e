package io.jobfit.core.settings;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.UserText;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A task's JVM options. Only the heap is ever edited; of several flags for it, the last wins. */
public record JvmOptions(String text) {

  /** Stands for a flag that was not kept, and that cannot size the heap. */
  public static final String REDACTED = "<redacted>";

  /** Stands for what was not kept and may size the heap: a variable, or a file of options. */
  public static final String UNKNOWN = "<unknown>";

  private static final Pattern MAX_HEAP = sizeFlag("Xmx|XX:MaxHeapSize=");
  private static final Pattern FLOORS =
      sizeFlag("Xms|Xmn|XX:(?:InitialHeap|MinHeap|SoftMaxHeap|New|MaxNew|Old)Size=");
  private static final Pattern YOUNG = sizeFlag("Xmn|XX:NewSize=|XX:MaxNewSize=");

  /** The allow-list: flags that take a size, a switch, a module's name or a well-known word. */
  private static final Pattern KEPT =
      Pattern.compile(
          String.join(
              "|",
              "-X(?:mx|ms|mn|ss)\\d{1,18}[kKmMgGtT]?",
              "-XX:[+-]\\w+",
              "-XX:\\w+=\\d{1,18}(?:\\.\\d+)?[kKmMgGtT]?",
              "-(?:server|client|d64|[de]s?a|verbose(?::gc|:class)?|Xshare:(?:on|off|auto))",
              // Hive 4 writes one of its own as two words.
              "--add-(?:opens|exports)",
              "(?:--add-(?:opens|exports)=)?(?:java|jdk)\\.[\\w.]+/[\\w.]+=ALL-UNNAMED",
              "-D[\\w.-]+=(?:true|false)",
              "-D(?:file\\.encoding|user\\.(?:timezone|language|country)|hdp\\.version"
                  + "|hadoop\\.(?:metrics\\.log\\.level|root\\.logger)|log4j\\.configuration(?:File)?)"
                  + "=[\\w./,+-]{1,60}",
              "(?:-Djava\\.(?:io\\.tmpdir|library\\.path)=|-Xloggc:|-XX:HeapDumpPath=)(?:[\\w./:-]|@taskid@){1,200}",
              "-XX:OnOutOfMemoryError=([\"'])kill -9 %p\\1",
              REDACTED));

  private static final Pattern LEAVES_THE_HEAP =
      Pattern.compile(
          "(?s)[\"']?-(?:D|javaagent:|agent|Xrun|Xlog|Xbootclasspath|-add-|XX:(?!Flags|VMOptionsFile)\\w+=[^$]).*");

  /** A shell starts the JVM, so quotes and backslashes join words. */
  private static final Pattern WORD = Pattern.compile("(?s)(?:\\\\.|\"[^\"]*+\"?|'[^']*+'?|\\S)++");

  /** What may be stored of any setting's value. */
  public static String keptValue(String key, String value) {
    return HeapFlags.isOptions(key) ? kept(value) : UserText.mask(value);
  }

  /** The options that may be stored, with a mark in the place of each other word. */
  public static String kept(String options) {
    return WORD.matcher(options)
        .replaceAll(
            word ->
                KEPT.matcher(word.group()).matches()
                    ? "$0"
                    : LEAVES_THE_HEAP.matcher(word.group()).matches() ? REDACTED : UNKNOWN);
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

  /** Whether options that were not stored may set the heap. */
  public boolean hidesHeap() {
    return text.contains(UNKNOWN) || text.contains("$");
  }

  /** Whether the text is whole, and so can be handed back with another heap. */
  public boolean rewritable() {
    return !text.contains(REDACTED) && !hidesHeap() && !text.contains("\n");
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

  /** With the dash first, most places fail at one comparison. */
  private static Pattern sizeFlag(String names) {
    return Pattern.compile("-(?<!\\S-)(?:" + names + ")(\\d{1,18})([kKmMgGtT]?)(?!\\S)");
  }

  private static double megabytes(MatchResult flag) {
    String unit = flag.group(2).toLowerCase(Locale.ROOT);
    int power = unit.isEmpty() ? 0 : "kmgt".indexOf(unit) + 1;
    return Long.parseLong(flag.group(1)) * Math.pow(1024, power - 2);
  }
}
