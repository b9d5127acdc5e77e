package io.jobfit.spark.events;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.jobfit.dag.run.TaskTotals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The end of a task attempt. No field that matters shares its name with another at any depth. */
final class TaskEnd {
  private static final Set<String> REASON =
      Set.of("Reason", "Class Name", "Description", "Full Stack Trace", "Loss Reason");
  private static final int MOST_DEPTH = 6;

  static final EventFields SUCCESS = new EventFields(Map.of("Reason", "Success"));

  record Block(String id, long memoryBytes) {}

  int stage = -1;
  int stageAttempt;
  int index;
  String executor = "";
  String host = "";
  boolean speculative;
  EventFields reason = EventFields.NONE;
  final List<Block> blocks = new ArrayList<>();
  private String blockId = "";
  long launchMs;
  long finishMs;
  long heapBytes;
  long storageBytes;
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
    if (!task.isComplete()) {
      throw new JsonParseException(json, "a task has no stage, launch, executor or outcome");
    }
    return task;
  }

  private void readObject(JsonParser json, int depth) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      switch (json.nextToken()) {
        case VALUE_NUMBER_INT -> {
          long value = Math.max(0, json.getLongValue());
          if (number(name, value) && value > EventFields.MOST) {
            throw new JsonParseException(json, "a number is out of range");
          }
        }
        case START_OBJECT -> {
          if (name.equals("Task End Reason")) {
            reason = EventFields.read(json, REASON);
          } else if (depth < MOST_DEPTH) {
            readObject(json, depth + 1);
          } else {
            json.skipChildren();
          }
        }
        case START_ARRAY -> {
          if (name.equals("Updated Blocks") && depth < MOST_DEPTH) {
            while (json.nextToken() == JsonToken.START_OBJECT) {
              readObject(json, depth + 1);
            }
          } else {
            json.skipChildren();
          }
        }
        case VALUE_STRING -> text(name, json.getText());
        case VALUE_TRUE -> speculative |= name.equals("Speculative");
        default -> {}
      }
    }
  }

  boolean isComplete() {
    return stage >= 0 && launchMs > 0 && !executor.isEmpty() && reason.has("Reason");
  }

  void text(String name, String value) {
    switch (name) {
      case "Executor ID" -> executor = value;
      case "Host" -> host = value;
      case "Block ID" -> blockId = value;
      default -> {}
    }
  }

  /** Returns whether the field is one that matters. */
  boolean number(String name, long value) {
    switch (name) {
      case "Memory Size" -> blocks.add(new Block(blockId, value));
      case "Stage ID" -> stage = EventFields.toCount(value);
      case "Stage Attempt ID" -> stageAttempt = EventFields.toCount(value);
      case "Index" -> index = EventFields.toCount(value);
      case "Launch Time" -> launchMs = value;
      case "Finish Time" -> finishMs = value;
      case "JVMHeapMemory" -> heapBytes = value;
      case "OnHeapStorageMemory" -> storageBytes = value;
      case "ProcessTreeJVMRSSMemory", "ProcessTreePythonRSSMemory", "ProcessTreeOtherRSSMemory" ->
          rssBytes += value;
      case "Executor Run Time" -> runMs = value;
      case "Executor CPU Time" -> cpuNanos = value;
      case "JVM GC Time" -> gcMs = value;
      case "Executor Deserialize Time" -> deserializeMs = value;
      case "Fetch Wait Time" -> fetchWaitMs = value;
      case "Bytes Read" -> inputBytes = value;
      case "Records Read" -> inputRecords = value;
      case "Remote Bytes Read", "Local Bytes Read" -> shuffleReadBytes += value;
      case "Total Records Read" -> shuffleReadRecords = value;
      case "Shuffle Bytes Written" -> shuffleWriteBytes = value;
      case "Bytes Written" -> outputBytes = value;
      case "Memory Bytes Spilled" -> memorySpillBytes = value;
      case "Disk Bytes Spilled" -> diskSpillBytes = value;
      case "Peak Execution Memory" -> peakExecutionBytes = value;
      default -> {
        return false;
      }
    }
    return true;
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
