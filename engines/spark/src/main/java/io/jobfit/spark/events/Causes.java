package io.jobfit.spark.events;

import io.jobfit.core.run.Diagnostics;
import io.jobfit.core.run.Failure;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the cause of a failure from what Spark says about it. */
final class Causes {
  private static final int MOST_CHARS = 20_000;
  private static final Pattern RELEASED =
      Pattern.compile(
          "(?i)killed by driver|scale down|explicit termination request|deleted by a user or the"
              + " framework|driver (?:commanded|requested)|^$|exit code 0\\b|exited with code"
              + " 0\\b");
  private static final Pattern HEAP_EXIT =
      Pattern.compile(
          "(?i)(?:code|status)(?: is|:)? 52\\b|exceeding (?:physical |virtual )?memory limits");

  /**
   * On YARN an executor that runs out of heap sends itself SIGTERM. YARN's own kills have a
   * negative status.
   */
  private static final Pattern KILLED_ITSELF = Pattern.compile("Exit status: 143\\b");

  private static final Pattern NODE_GONE =
      Pattern.compile(
          "(?i)worker lost|slave lost|process lost|decommission|node (?:was )?lost|spot instance");

  private static final Pattern OUTSIDE_THE_HEAP =
      Pattern.compile(
          "(?i)memory limits?|(?:code|status)(?: is|:)? 137\\b|oom-?kill|direct (?:buffer"
              + " )?memory|\\bMemoryError|native thread|cannot allocate memory");

  private Causes() {}

  /** Whether these words about a lack of memory mean the overhead. */
  static boolean namesOverhead(String message) {
    return OUTSIDE_THE_HEAP.matcher(message).find();
  }

  /** From its {@code Task End Reason}. */
  static Failure ofTask(EventFields reason) {
    return switch (reason.text("Reason")) {
      case "Success", "TaskKilled", "TaskCommitDenied" -> Failure.NONE;
      case "FetchFailed", "Resubmitted", "TaskResultLost" -> Failure.LOST_OUTPUT;
      case "ExecutorLostFailure" ->
          reason.text("Loss Reason").isEmpty()
              ? Failure.LOST_NODE
              : ofExecutor(reason.text("Loss Reason"));
      case "ExceptionFailure" -> {
        Failure cause =
            of(
                reason.text("Class Name")
                    + "\n"
                    + reason.text("Description")
                    + "\n"
                    + reason.text("Full Stack Trace"));
        yield cause == Failure.OTHER ? Failure.EXCEPTION : cause;
      }
      default -> Failure.OTHER;
    };
  }

  /** {@code NONE} if the driver released it. */
  static Failure ofExecutor(String reason) {
    return RELEASED.matcher(reason).find() ? Failure.NONE : of(reason);
  }

  static Failure of(String message) {
    String text =
        message.lines().filter(line -> !line.startsWith("\tat ")).collect(Collectors.joining("\n"));
    text = text.substring(0, Math.min(text.length(), MOST_CHARS));
    if (HEAP_EXIT.matcher(text).find() || text.contains("Not enough memory to build")) {
      return Failure.MEMORY;
    }
    Failure cause = Diagnostics.cause(text, false);
    if (!cause.mayHideLackOfMemory()) {
      return cause;
    }
    if (KILLED_ITSELF.matcher(text).find() && !NODE_GONE.matcher(text).find()) {
      return Failure.MEMORY;
    }
    if (text.contains("FetchFailed")) {
      return Failure.LOST_OUTPUT;
    }
    return NODE_GONE.matcher(text).find() ? Failure.LOST_NODE : cause;
  }
}
