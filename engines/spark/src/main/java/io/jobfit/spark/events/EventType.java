package io.jobfit.spark.events;

import io.jobfit.contract.SparkKeys;
import io.jobfit.spark.settings.AllowList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The events that are read, each with the names of the fields that are wanted of it. */
enum EventType {
  LOG_START("SparkListenerLogStart", "Spark Version"),
  DATABRICKS_START("DBCEventLoggingListenerMetadata", "Spark Version"),
  APPLICATION_START(
      "SparkListenerApplicationStart", "App Name|App ID|App Attempt ID|User|Timestamp"),
  APPLICATION_END("SparkListenerApplicationEnd", "Timestamp|ExitCode"),
  ENVIRONMENT(
      "SparkListenerEnvironmentUpdate",
      "Spark Properties|Hadoop Properties|System"
          + " Properties|sun.java.command|user.name|spark.master|spark.app.id|spark.app.name"
          + "|spark.app.submitTime|spark.yarn.queue|spark.kubernetes.submitInDriver|spark.databricks.job.id|spark.databricks.clusterSource|"
          + "spark.databricks.clusterUsageTags.clusterName|"
          + String.join("|", SparkKeys.JVM_OPTIONS)
          + "|"
          + String.join("|", Environment.TIED_TO_CORES)
          + "|"
          + Shared.SETTINGS),
  RESOURCE_PROFILE(
      "SparkListenerResourceProfileAdded",
      "Resource Profile Id|Executor Resource Requests|Task Resource"
          + " Requests|memory|memoryOverhead|offHeap|pyspark.memory|cpus|Amount"),
  EXECUTOR_ADDED(
      "SparkListenerExecutorAdded",
      "Timestamp|Executor ID|Executor Info|Host|Total Cores|Resource Profile Id"),
  EXECUTOR_REMOVED("SparkListenerExecutorRemoved", "Timestamp|Executor ID|Removed Reason"),
  BLOCK_MANAGER_ADDED(
      "SparkListenerBlockManagerAdded", "Timestamp|Block Manager ID|Executor ID|Host"),
  BLOCK_MANAGER_REMOVED(
      "SparkListenerBlockManagerRemoved", "Timestamp|Block Manager ID|Executor ID"),
  EXECUTOR_METRICS(
      "SparkListenerStageExecutorMetrics",
      "Executor ID|Executor"
          + " Metrics|JVMHeapMemory|OnHeapStorageMemory|ProcessTreeJVMRSSMemory"
          + "|ProcessTreePythonRSSMemory|ProcessTreeOtherRSSMemory"),
  BLOCK_UPDATED(
      "SparkListenerBlockUpdated",
      "Block Updated Info|Block Manager ID|Executor ID|Block ID|Memory Size"),
  UNPERSIST("SparkListenerUnpersistRDD", "RDD ID"),
  JOB_START("SparkListenerJobStart", "Job ID|Submission Time|Stage IDs"),
  JOB_END("SparkListenerJobEnd", "Job ID|Completion Time|Job Result|Result|Exception|Message"),
  STAGE_SUBMITTED(
      "SparkListenerStageSubmitted",
      "Stage Info|Stage ID|Stage Attempt ID|Stage Name|Number of Tasks|Parent IDs|Submission"
          + " Time|RDD Info|RDD ID|Name|Scope|Barrier|Number of Partitions|Storage Level|Use"
          + " Memory|Use Disk|Properties|spark.sql.execution.id|sql.streaming.queryId"
          + "|spark.streaming.internal.batchTime|"
          + Shared.SETTINGS),
  STAGE_COMPLETED(
      "SparkListenerStageCompleted",
      "Accumulables|ID|Stage Info|Stage ID|Stage Attempt ID|Number of Tasks|Submission"
          + " Time|Completion Time|Failure Reason"),
  /** There are millions, so {@link TaskEnd} reads them. */
  TASK_END("SparkListenerTaskEnd", ""),
  QUERY_START(
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart",
      "metrics|name|accumulatorId|"
          + "executionId|time|physicalPlanDescription|sparkPlanInfo|nodeName|simpleString|children|modifiedConfigs|"
          + Shared.SETTINGS),
  PLAN_UPDATE(
      "org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate",
      "executionId|sparkPlanInfo|children|metrics|name|accumulatorId"),
  DRIVER_METRICS(
      "org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates",
      "executionId|accumUpdates"),
  QUERY_END(
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd",
      "executionId|time|errorMessage"),
  STREAM_START("org.apache.spark.sql.streaming.StreamingQueryListener$QueryStartedEvent", ""),
  OTHER("", "");

  private static final class Shared {
    static final String SETTINGS = String.join("|", AllowList.keys());
  }

  /** Until a job has given the application its shape, its stages are wanted too. */
  static final Set<String> JOB_WITH_STAGES =
      names("Job ID|Submission Time|Stage IDs|Stage Infos|Stage ID|Stage Name|RDD Info|Scope");

  private static final Map<String, EventType> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(type -> type.event, type -> type));

  private final String event;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed.
  private final Set<String> wanted;

  EventType(String event, String wanted) {
    this.event = event;
    this.wanted = names(wanted);
  }

  private static Set<String> names(String joined) {
    return new HashSet<>(List.of(joined.split("\\|", -1)));
  }

  static EventType named(String event) {
    return BY_NAME.getOrDefault(event, OTHER);
  }

  Set<String> wanted() {
    return wanted;
  }
}
