package io.jobfit.tez.history;

import io.jobfit.core.run.Diagnostics;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.TaskTotals;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The events of one task attempt. */
final class TezAttempt {
  final int task;
  long startMs;
  long finishMs;
  @Nullable Container container;
  boolean succeeded;
  Failure failure = Failure.NONE;
  TaskTotals totals = TaskTotals.NONE;
  long splitBytes;
  long heapBytes;
  long residentBytes;

  TezAttempt(int task) {
    this.task = task;
  }

  void accept(HistoryEvent event, Function<String, Container> containers) {
    if (event.type().equals("TASK_ATTEMPT_STARTED") && !event.text("containerId").isEmpty()) {
      startMs = event.timeMs();
      container = containers.apply(event.text("containerId"));
      container.host = event.text("nodeId").replaceFirst(":\\d+$", "");
    } else if (event.type().equals("TASK_ATTEMPT_FINISHED")) {
      succeeded = event.text("status").equals("SUCCEEDED");
      failure = succeeded ? Failure.NONE : cause(event);
      // One whose output is lost ends a second time, long after its work.
      if (finishMs == 0) {
        TezCounters counters = new TezCounters(event);
        finishMs = event.timeMs();
        totals = counters.totals();
        splitBytes = counters.get("INPUT_SPLIT_LENGTH_BYTES");
        heapBytes = counters.get("COMMITTED_HEAP_BYTES");
        residentBytes = counters.get("PHYSICAL_MEMORY_BYTES");
      }
    }
  }

  private static Failure cause(HistoryEvent event) {
    return switch (event.text("taskAttemptErrorEnum")) {
      case "INTERNAL_PREEMPTION", "EXTERNAL_PREEMPTION" -> Failure.PREEMPTED;
      case "NODE_FAILED" -> Failure.LOST_NODE;
      case "OUTPUT_LOST" -> Failure.LOST_OUTPUT;
      case "TASK_HEARTBEAT_ERROR", "NO_PROGRESS" -> Failure.TIMEOUT;
      default ->
          Diagnostics.cause(event.text("diagnostics"), event.text("status").equals("KILLED"));
    };
  }

  /** Where the session's own events are missing, its tasks show when a container was there. */
  void claimContainer(int mb, long dagEndMs) {
    if (container != null) {
      container.mb = container.mb == 0 ? mb : container.mb;
      container.claim(startMs, finishMs == 0 ? dagEndMs : finishMs);
    }
  }
}
