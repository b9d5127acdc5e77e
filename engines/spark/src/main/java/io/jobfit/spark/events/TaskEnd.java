package io.jobfit.spark.events;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.jobfit.dag.run.TaskTotals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The end of a task attempt. No field that matters shares its name with another at any depth. */
final class TaskEnd {
  private static final Set<String> REASON =
      Set.of("Reason", "Class Name", "Description", "Full Stack Trace", "Loss Reason");
  private static final Set<String> BLOCKS = Set.of("Block ID", "Status", "Memory Size");

  int stage = -1;
  int stageAttempt;
  int index;
  String executor = "";
  String host = "";
  boolean speculative;
  Fields reason = Fields.NONE;
  final List<Fields> blocks = new ArrayList<>();
  long launchMs;
  long finishMs;
  long heapBytes;
  long managedBytes;
  long rssBytes;
  private long runMs;
  private long cpuNanos;
  private long gcMs;
  private long deserializeMs;
  private long fetchWaitMs;
  private long inputBytes;
  private long inputRecords;
  private long shuffleReadBytes;
  private long shuffleReadRecords;
  private long shuffleWriteBytes;
  private long outputBytes;
  private long memorySpillBytes;
  private long diskSpillBytes;
  private long peakExecutionBytes;

  /** Reads the event that has just begun. */
  static TaskEnd read(JsonParser json) throws IOException {
    TaskEnd task = new TaskEnd();
    task.readObject(json, 0);
    if (task.stage < 0 || task.launchMs == 0 || task.executor.isEmpty()) {
      throw new JsonParseException(json, "a task has no stage, launch or executor");
    }
    return task;
  }

  private void readObject(JsonParser json, int depth) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      switch (json.nextToken()) {
        case VALUE_NUMBER_INT -> readNumber(name, json);
        case START_OBJECT -> {
          if (name.equals("Task End Reason")) {
            reason = Fields.read(json, REASON);
          } else if (depth < 2) {
            readObject(json, depth + 1);
          } else {
            json.skipChildren();
          }
        }
        case START_ARRAY -> {
          if (name.equals("Updated Blocks")) {
            while (json.nextToken() == JsonToken.START_OBJECT) {
              blocks.add(Fields.read(json, BLOCKS));
            }
          } else {
            json.skipChildren();
          }
        }
        case VALUE_STRING -> {
          if (name.equals("Executor ID")) {
            executor = json.getText();
          } else if (name.equals("Host")) {
            host = json.getText();
          }
        }
        case VALUE_TRUE -> speculative |= name.equals("Speculative");
        default -> {}
      }
    }
  }

  private void readNumber(String name, JsonParser json) throws IOException {
    switch (name) {
      case "Stage ID" -> stage = Fields.toCount(amount(json));
      case "Stage Attempt ID" -> stageAttempt = Fields.toCount(amount(json));
      case "Index" -> index = Fields.toCount(amount(json));
      case "Launch Time" -> launchMs = amount(json);
      case "Finish Time" -> finishMs = amount(json);
      case "JVMHeapMemory" -> heapBytes = amount(json);
      case "OnHeapUnifiedMemory", "OffHeapUnifiedMemory" -> managedBytes += amount(json);
      case "ProcessTreeJVMRSSMemory", "ProcessTreePythonRSSMemory", "ProcessTreeOtherRSSMemory" ->
          rssBytes += amount(json);
      case "Executor Run Time" -> runMs = amount(json);
      case "Executor CPU Time" -> cpuNanos = amount(json);
      case "JVM GC Time" -> gcMs = amount(json);
      case "Executor Deserialize Time" -> deserializeMs = amount(json);
      case "Fetch Wait Time" -> fetchWaitMs = amount(json);
      case "Bytes Read" -> inputBytes = amount(json);
      case "Records Read" -> inputRecords = amount(json);
      case "Remote Bytes Read", "Local Bytes Read" -> shuffleReadBytes += amount(json);
      case "Total Records Read" -> shuffleReadRecords = amount(json);
      case "Shuffle Bytes Written" -> shuffleWriteBytes = amount(json);
      case "Bytes Written" -> outputBytes = amount(json);
      case "Memory Bytes Spilled" -> memorySpillBytes = amount(json);
      case "Disk Bytes Spilled" -> diskSpillBytes = amount(json);
      case "Peak Execution Memory" -> peakExecutionBytes = amount(json);
      default -> {}
    }
  }

  private static long amount(JsonParser json) throws IOException {
    return Math.max(0, Fields.number(json));
  }

  TaskTotals metrics() {
    return new TaskTotals(
        1,
        Math.max(0, finishMs - launchMs),
        runMs,
        Math.round(cpuNanos / 1e6),
        gcMs,
        deserializeMs,
        fetchWaitMs,
        inputBytes,
        inputRecords,
        shuffleReadBytes,
        shuffleReadRecords,
        shuffleWriteBytes,
        outputBytes,
        memorySpillBytes,
        diskSpillBytes,
        peakExecutionBytes);
  }
}
