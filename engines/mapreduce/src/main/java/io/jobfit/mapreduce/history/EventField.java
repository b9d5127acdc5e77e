package io.jobfit.mapreduce.history;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of events that are read, with every name that a format or version gives them. */
enum EventField {
  JOB_ID("jobid jobId JOBID"),
  JOB_NAME("jobName JOBNAME"),
  USER("userName user USER"),
  QUEUE("jobQueueName queueName JOB_QUEUE"),
  WORKFLOW_ID("workflowId WORKFLOW_ID"),
  WORKFLOW_NAME("workflowName WORKFLOW_NAME"),
  WORKFLOW_NODE("workflowNodeName WORKFLOW_NODE_NAME"),
  WORKFLOW_ADJACENCIES("workflowAdjacencies WORKFLOW_ADJACENCIES"),
  SUBMIT_TIME("submitTime SUBMIT_TIME"),
  LAUNCH_TIME("launchTime LAUNCH_TIME"),
  TOTAL_MAPS("totalMaps TOTAL_MAPS"),
  TOTAL_REDUCES("totalReduces TOTAL_REDUCES"),
  FINISHED_REDUCES("FINISHED_REDUCES"),
  UBER("uberized isUber"),
  STATUS("jobStatus taskStatus status JOB_STATUS TASK_STATUS"),
  DIAGNOSTICS("diagnostics error ERROR FAIL_REASON"),
  TASK_ID("TASKID"),
  TASK_TYPE("taskType TASK_TYPE"),
  ATTEMPT_ID("attemptId attemptid taskAttemptId TASK_ATTEMPT_ID"),
  TRACKER("trackerName TRACKER_NAME"),
  HOST("hostname hostName HOSTNAME"),
  START_TIME("startTime START_TIME"),
  MAP_FINISH_TIME("mapFinishTime MAP_FINISH_TIME"),
  SHUFFLE_FINISH_TIME("shuffleFinishTime SHUFFLE_FINISHED"),
  SORT_FINISH_TIME("sortFinishTime SORT_FINISHED"),
  FINISH_TIME("finishTime FINISH_TIME"),
  COUNTERS("counters totalCounters COUNTERS"),
  MAP_COUNTERS("mapCounters MAP_COUNTERS"),
  REDUCE_COUNTERS("reduceCounters REDUCE_COUNTERS");

  private static final Map<String, EventField> BY_NAME = new HashMap<>();

  static {
    for (EventField field : values()) {
      for (String name : field.names.split(" ", -1)) {
        BY_NAME.put(name, field);
      }
    }
  }

  private final String names;

  EventField(String names) {
    this.names = names;
  }

  static @Nullable EventField named(String name) {
    return BY_NAME.get(name);
  }

  boolean holdsCounters() {
    return this == COUNTERS || this == MAP_COUNTERS || this == REDUCE_COUNTERS;
  }
}
