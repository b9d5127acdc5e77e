package io.jobfit.testbed.scale;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The event log of one Spark run of a made-up family, without the accumulators that real ones have.
 */
final class MadeUpApplication {
  private static final int CORES = 4;
  private static final String STAGE =
      """
      {'Stage ID':?,'Stage Attempt ID':0,'Stage Name':'?','Number of Tasks':?,'Parent IDs':[?],
      'RDD Info':[{'RDD ID':?,'Name':'?','Number of Partitions':?}],'Submission Time':?
      """;
  private static final JsonLine LOG_START = event("LogStart", "'Spark Version':'3.5.1'");
  private static final JsonLine ENVIRONMENT =
      event(
          "EnvironmentUpdate",
          """
          'Spark Properties':{'spark.master':'yarn','spark.executor.instances':'?','spark.executor.cores':'?',
          'spark.executor.memory':'?m','spark.default.parallelism':'?'},'System Properties':{'sun.java.command':
          'org.apache.spark.deploy.SparkSubmit --class org.example.?.Main jobs.jar'}
          """);
  private static final JsonLine START =
      event("ApplicationStart", "'App Name':'?','App ID':'application_?','Timestamp':?,'User':'?'");
  private static final JsonLine EXECUTOR =
      event(
          "ExecutorAdded",
          "'Timestamp':?,'Executor ID':'?','Executor Info':{'Host':'node?','Total Cores':?}");
  private static final JsonLine JOB_START =
      event("JobStart", "'Job ID':0,'Submission Time':?,'Stage Infos':[?],'Stage IDs':[?]");
  private static final JsonLine STAGE_INFO = new JsonLine(STAGE + ",'Completion Time':?}");
  private static final JsonLine STAGE_START =
      event("StageSubmitted", "'Stage Info':?,'Properties':{}");
  private static final JsonLine STAGE_END = event("StageCompleted", "'Stage Info':?");
  private static final JsonLine TASK_END =
      event(
          "TaskEnd",
          """
          'Stage ID':?,'Stage Attempt ID':0,'Task Type':'?','Task End Reason':{'Reason':'Success'},
          'Task Info':{'Task ID':?,'Index':?,'Attempt':0,'Launch Time':?,'Executor ID':'?','Host':'node?',
          'Locality':'PROCESS_LOCAL','Speculative':false,'Getting Result Time':0,'Finish Time':?,'Failed':false,
          'Killed':false,'Accumulables':[]},'Task Executor Metrics':{'JVMHeapMemory':?,'JVMOffHeapMemory':90000000},
          'Task Metrics':{'Executor Deserialize Time':4,'Executor Run Time':?,'Executor CPU Time':?,
          'Peak Execution Memory':?,'Result Size':1918,'JVM GC Time':?,'Result Serialization Time':0,
          'Memory Bytes Spilled':0,'Disk Bytes Spilled':0,'Shuffle Read Metrics':{'Fetch Wait Time':0,
          'Remote Bytes Read':?,'Local Bytes Read':0,'Total Records Read':?},'Shuffle Write Metrics':{
          'Shuffle Bytes Written':?,'Shuffle Write Time':0,'Shuffle Records Written':?},'Input Metrics':{
          'Bytes Read':?,'Records Read':?},'Output Metrics':{'Bytes Written':?,'Records Written':?},'Updated Blocks':[]}
          """);
  private static final JsonLine JOB_END =
      event("JobEnd", "'Job ID':0,'Completion Time':?,'Job Result':{'Result':'JobSucceeded'}");
  private static final JsonLine END = event("ApplicationEnd", "'Timestamp':?");

  private final MadeUpFamily family;
  private final String id;
  private final StringBuilder log = new StringBuilder();
  private int tasks;

  MadeUpApplication(MadeUpFamily family, String id) {
    this.family = family;
    this.id = id;
  }

  private static JsonLine event(String type, String fields) {
    return new JsonLine("{'Event':'SparkListener" + type + "'," + fields + "}");
  }

  CharSequence log(long submitMs) {
    int executors = Math.min(20, 2 + family.maps() / 16);
    List<MadeUpStage> stages =
        MadeUpStage.of(
            family, executors * CORES, submitMs + 9000, new SplittableRandom(id.hashCode()));
    LOG_START.appendTo(log);
    ENVIRONMENT.appendTo(
        log,
        executors,
        CORES,
        2 * family.containerMb(),
        Math.max(1, family.reduces()),
        family.name().replace('-', '.'));
    START.appendTo(log, family.name(), id, submitMs, family.user());
    for (int executor = 1; executor <= executors; executor++) {
      EXECUTOR.appendTo(log, submitMs + 6000 + 100L * executor, executor, executor, CORES);
    }
    List<String> infos =
        IntStream.range(0, stages.size())
            .mapToObj(number -> info(number, stages.get(number)))
            .toList();
    JOB_START.appendTo(
        log, stages.get(0).startMs(), String.join(",", infos), stages.size() == 1 ? "0" : "0,1");
    for (int number = 0; number < stages.size(); number++) {
      STAGE_START.appendTo(log, infos.get(number));
      for (MadeUpStage.Task task : stages.get(number).tasks()) {
        task(number, number == stages.size() - 1, task);
      }
      STAGE_END.appendTo(log, infos.get(number));
    }
    long endMs = stages.get(stages.size() - 1).endMs();
    JOB_END.appendTo(log, endMs + 10);
    END.appendTo(log, endMs + 800);
    return log;
  }

  private static String info(int number, MadeUpStage stage) {
    StringBuilder info = new StringBuilder();
    boolean scan = number == 0;
    int count = stage.tasks().size();
    STAGE_INFO.appendTo(
        info,
        number,
        scan ? "map at Main.scala:12" : "save at Main.scala:20",
        count,
        scan ? "" : "0",
        number,
        scan ? "HadoopRDD" : "ShuffledRDD",
        count,
        stage.startMs(),
        stage.endMs());
    return info.toString().strip();
  }

  private void task(int stage, boolean last, MadeUpStage.Task task) {
    int executor = 1 + task.slot() / CORES;
    long fetched = stage == 0 ? 0 : task.read();
    long scanned = task.read() - fetched;
    long saved = last ? task.written() : 0;
    long shuffled = task.written() - saved;
    int record = family.recordBytes();
    TASK_END.appendTo(
        log,
        stage,
        last ? "ResultTask" : "ShuffleMapTask",
        tasks++,
        task.index(),
        task.startMs(),
        executor,
        executor,
        task.finishMs(),
        task.heapBytes(),
        task.finishMs() - task.startMs() - 6,
        task.cpuMs() * 1_000_000,
        task.heapBytes() / 16,
        task.cpuMs() / 40,
        fetched,
        fetched / record,
        shuffled,
        shuffled / record,
        scanned,
        scanned / record,
        saved,
        saved / record);
  }
}
