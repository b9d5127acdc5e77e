package io.jobfit.spark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.spark.run.SparkRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A generated event log in Spark 3.5's form. Single quotes stand for double ones. */
public final class MadeUpLog {
  public static final String ID = "application_1700000000000_0007";
  public static final long START_MS = 1_700_000_100_000L;

  private final List<String> lines = new ArrayList<>();
  private long nowMs = START_MS;
  private int stages;
  private int queries;
  private String properties = "";

  /** Starts on YARN with two executors of two cores. */
  public MadeUpLog(String name, String command, Map<String, String> settings) {
    Map<String, String> all =
        new TreeMap<>(Map.of("spark.master", "yarn", "spark.executor.memory", "4g"));
    all.putAll(settings);
    event("SparkListenerLogStart", "'Spark Version':'3.5.1'");
    event(
        "SparkListenerEnvironmentUpdate",
        "'Spark Properties':{%s},'System Properties':{'sun.java.command':'%s'}"
            .formatted(fields(all), command));
    event(
        "SparkListenerApplicationStart",
        "'App Name':'%s','App ID':'%s','Timestamp':%d,'User':'ann'".formatted(name, ID, nowMs));
    executor("1").executor("2");
  }

  public static MadeUpLog started(Map<String, String> settings) {
    return new MadeUpLog(
        "daily sales",
        "org.apache.spark.deploy.SparkSubmit --class com.shop.Sales sales.jar",
        settings);
  }

  /** Two jobs, of 8 and 4 tasks of a second each, and the end. */
  public static MadeUpLog whole() {
    return started(Map.of())
        .job("count at Sales.scala:10", 8)
        .job("save at Sales.scala:20", 4)
        .end();
  }

  private static String fields(Map<String, String> values) {
    return values.entrySet().stream()
        .map(one -> "'%s':'%s'".formatted(one.getKey(), one.getValue()))
        .collect(Collectors.joining(","));
  }

  public MadeUpLog event(String type, String fields) {
    lines.add("{'Event':'%s',%s}".formatted(type, fields).replace('\'', '"'));
    return this;
  }

  public MadeUpLog executor(String id) {
    return event(
        "SparkListenerExecutorAdded",
        "'Timestamp':%d,'Executor ID':'%s','Executor Info':{'Host':'node%s','Total Cores':2}"
            .formatted(nowMs, id, id));
  }

  public MadeUpLog peakHeap(long mb) {
    return event(
        "SparkListenerStageExecutorMetrics",
        "'Executor ID':'1','Executor Metrics':{'JVMHeapMemory':%d}".formatted(mb << 20));
  }

  public MadeUpLog executorRemoved(String id, String reason) {
    return event(
        "SparkListenerExecutorRemoved",
        "'Timestamp':%d,'Executor ID':'%s','Removed Reason':'%s'".formatted(nowMs, id, reason));
  }

  /** The jobs that follow are this query's. It reads the columns, and joins them so. */
  public MadeUpLog query(
      String columns, String join, String description, Map<String, String> modified) {
    Map<String, String> all = new TreeMap<>(modified);
    all.put("spark.sql.execution.id", Integer.toString(queries));
    properties = fields(all);
    return event(
        "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart",
        ("'executionId':%d,'description':'%s','physicalPlanDescription':'%s','sparkPlanInfo':{'nodeName':'%s','simpleString':'','children':[{'nodeName':'Scan"
             + " parquet','simpleString':'FileScan parquet"
             + " %s','children':[]}]},'time':%d,'modifiedConfigs':{%s}")
            .formatted(
                queries++, description, description, join, columns, nowMs, fields(modified)));
  }

  /** Submits a job of one stage. */
  public MadeUpLog submit(String callSite, int tasks) {
    int id = stages++;
    String info =
        ("{'Stage ID':%d,'Stage Attempt ID':0,'Stage Name':'%s','Number of Tasks':%d,'Parent"
                + " IDs':[],'Submission Time':%d,'RDD Info':[{'RDD"
                + " ID':%d,'Name':'ShuffledRowRDD','Number of Partitions':%d,'Storage Level':{'Use"
                + " Memory':true}}]}")
            .formatted(id, callSite, tasks, nowMs, id, tasks);
    event(
        "SparkListenerJobStart",
        "'Job ID':%d,'Submission Time':%d,'Stage Infos':[%s],'Stage IDs':[%d]"
            .formatted(id, nowMs, info, id));
    return event(
        "SparkListenerStageSubmitted",
        "'Stage Info':%s,'Properties':{%s}".formatted(info, properties));
  }

  /** A task of the latest stage, which reads 1,000 bytes. Four run at once. */
  public MadeUpLog task(int index, String reason) {
    long launchMs = nowMs + index / 4 * 1000L;
    return event(
        "SparkListenerTaskEnd",
        ("'Stage ID':%d,'Stage Attempt ID':0,'Task End Reason':{%s},'Task Info':{'Index':%d,'Launch"
                + " Time':%d,'Executor ID':'%d','Host':'node','Finish"
                + " Time':%d,'Accumulables':[{'ID':1,'Name':'Bytes Read','Update':7}]},'Task"
                + " Metrics':{'Executor Run Time':900,'Input Metrics':{'Bytes Read':1000,'Records"
                + " Read':10}}")
            .formatted(stages - 1, reason, index, launchMs, 1 + index % 2, launchMs + 1000));
  }

  public MadeUpLog job(String callSite, int tasks) {
    submit(callSite, tasks);
    IntStream.range(0, tasks).forEach(index -> task(index, "'Reason':'Success'"));
    return finish(tasks, "", "'Result':'JobSucceeded'");
  }

  public MadeUpLog failedJob(String callSite, String exception, String message) {
    submit(callSite, 1);
    task(
        0,
        "'Reason':'ExceptionFailure','Class Name':'%s','Description':'%s','Full Stack Trace':'%s'"
            .formatted(exception, message, message));
    return finish(
        1,
        ",'Failure Reason':'%s'".formatted(message),
        "'Result':'JobFailed','Exception':{'Message':'Job aborted: %s: %s'}"
            .formatted(exception, message));
  }

  private MadeUpLog finish(int tasks, String failure, String result) {
    nowMs += (tasks + 3) / 4 * 1000L;
    event(
        "SparkListenerStageCompleted",
        "'Stage Info':{'Stage ID':%d,'Stage Attempt ID':0,'Number of Tasks':%d,'Completion Time':%d%s}"
            .formatted(stages - 1, tasks, nowMs, failure));
    return event(
        "SparkListenerJobEnd",
        "'Job ID':%d,'Completion Time':%d,'Job Result':{%s}".formatted(stages - 1, nowMs, result));
  }

  /** Ends a second after the last job. */
  public MadeUpLog end() {
    return event("SparkListenerApplicationEnd", "'Timestamp':" + (nowMs + 1000));
  }

  public int size() {
    return lines.size();
  }

  public String text() {
    return String.join("\n", lines) + "\n";
  }

  public byte[] bytes() {
    return text().getBytes(UTF_8);
  }

  /** Some of its lines, counted from 0. */
  public byte[] bytes(int from, int to) {
    return (String.join("\n", lines.subList(from, to)) + "\n").getBytes(UTF_8);
  }

  public SparkRun run() {
    return Logs.only(Logs.read(ID, bytes()));
  }
}
