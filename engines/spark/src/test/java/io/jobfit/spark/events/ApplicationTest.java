package io.jobfit.spark.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.SparkKeys;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.Cache;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.Stage;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkRunCodec;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.testing.MadeUpLog;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is made of events, on generated logs. */
class ApplicationTest {
  private static final String SUBMIT = "org.apache.spark.deploy.SparkSubmit ";
  private static final String COUNT = "count at A.scala:1";

  private static MadeUpLog started() {
    return MadeUpLog.started(Map.of());
  }

  private static MadeUpLog submitted(String command) {
    return new MadeUpLog("etl", command, Map.of());
  }

  @Test
  void costIsEachContainerForAsLongAsItWasHeld() {
    SparkRun run =
        started()
            .job(COUNT, 8)
            .executorRemoved("2", "Executor killed by driver.")
            .job(COUNT, 4)
            .end()
            .run();
    assertThat(run.seconds()).isEqualTo(4);
    assertThat(run.gbSeconds())
        .isCloseTo(((4096 + 409) * (4 + 2) + (512 + 384) * 4) / 1024.0, withinPercentage(1e-6));
    assertThat(run.causes()).isEmpty();
    assertThat(run.dag().executors()).map(Executor::busyMs).containsExactly(6000L, 6000L);
  }

  @Test
  void statusFollowsTheLastJobsAndTheExitCode() {
    SparkRun died =
        started().failedJob(COUNT, "java.lang.OutOfMemoryError", "Java heap space").end().run();
    assertThat(List.<Object>of(died.status(), died.failure(), died.statusInferred()))
        .containsExactly(RunStatus.FAILED, Failure.MEMORY, true);
    SparkRun recovered =
        started()
            .failedJob(COUNT, "java.io.FileNotFoundException", "gone")
            .job(COUNT, 1)
            .end()
            .run();
    assertThat(recovered.status()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(recovered.causes()).containsExactly(Failure.BAD_INPUT);
    assertThat(started().job(COUNT, 1).submit(COUNT, 9).end().run().status())
        .isEqualTo(RunStatus.KILLED);
    SparkRun exited =
        started()
            .job(COUNT, 1)
            .event("SparkListenerApplicationEnd", "'Timestamp':1700000200000,'ExitCode':1")
            .run();
    assertThat(List.<Object>of(exited.status(), exited.statusInferred()))
        .containsExactly(RunStatus.FAILED, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Container killed by YARN for exceeding memory limits. 5.5 GB of 5.5 GB physical memory"
            + " used.|MEMORY",
        "Container from a bad node: container_1 on host: a. Exit status: 137. Diagnostics: Killed"
            + " by external signal|MEMORY",
        "Command exited with code 52|MEMORY",
        "The executor with id 3 exited with exit code 137(SIGKILL, possible container OOM).|MEMORY",
        "Container container_1 on host: a was preempted.|PREEMPTED",
        "Executor heartbeat timed out after 128083 ms|TIMEOUT",
        "worker lost: 10.0.0.1:7 got disassociated|LOST_NODE",
        "Container container_1 exited from explicit termination request.|NONE"
      })
  void aLostExecutorHasItsCause(String reason, Failure cause) {
    assertThat(started().executorRemoved("1", reason).end().run().dag().executors().get(0).loss())
        .isEqualTo(cause);
  }

  @Test
  void aTaskWhoseOutputIsLostCountsOnce() {
    SparkRun run =
        started()
            .submit(COUNT, 1)
            .task(0, "'Reason':'Success'")
            .task(0, "'Reason':'Resubmitted'")
            .end()
            .run();
    assertThat(run.tasks()).isEqualTo(1);
    assertThat(run.suffered(Failure.LOST_OUTPUT)).isTrue();
  }

  @Test
  void aCacheHasItsPeakAndItsEvictions() {
    MadeUpLog log = started().submit(COUNT, 3);
    for (int[] update : new int[][] {{0, 100}, {1, 200}, {0, 0}, {2, 50}}) {
      log.event(
          "SparkListenerBlockUpdated",
          "'Block Updated Info':{'Block ID':'rdd_0_%d','Memory Size':%d}"
              .formatted(update[0], update[1]));
    }
    assertThat(log.run().dag().caches()).containsExactly(new Cache(0, 3, false, 300L, 2, 1));
  }

  @Test
  void eachSettingSaysWhoSetIt() {
    SparkRun run =
        new MadeUpLog(
                "etl",
                SUBMIT + "--executor-memory 2g --conf spark.executor.cores=2 etl.py",
                Map.of("spark.executor.cores", "2", "spark.driver.memory", "3g"))
            .query("[a#1]", "SortMergeJoin", "plan", Map.of("spark.sql.shuffle.partitions", "8"))
            .job(COUNT, 8)
            .end()
            .run();
    assertThat(
            Stream.of(
                SparkSetting.EXECUTOR_MEMORY,
                SparkSetting.EXECUTOR_CORES,
                SparkSetting.DRIVER_MEMORY,
                SparkSetting.SHUFFLE_PARTITIONS,
                SparkSetting.EXECUTORS))
        .map(setting -> run.settings().source(setting) + " " + (int) run.settings().get(setting))
        .containsExactly("CODE 4096", "COMMAND_LINE 2", "UNKNOWN 3072", "SESSION 8", "DEFAULT 2");
    assertThat(run.dag().stages().get(0).partitioning())
        .isEqualTo(Stage.Partitioning.SHUFFLE_SETTING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--name my etl --py-files lib.py etl.py|PYSPARK|BATCH",
        "--class org.apache.spark.repl.Main spark-shell|SPARK|SHELL",
        "--class org.apache.spark.sql.hive.thriftserver.SparkSQLCLIDriver"
            + " spark-internal|SPARK_SQL|SHELL",
        "--class org.apache.spark.sql.hive.thriftserver.SparkSQLCLIDriver spark-internal -f"
            + " q.sql|SPARK_SQL|BATCH",
        "--class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2"
            + " spark-internal|SPARK_SQL|SERVER",
        "--class org.apache.livy.rsc.driver.RSCDriverBootstrapper spark-internal|SPARK|NOTEBOOK"
      })
  void theCommandTellsWhatKindOfApplicationItIs(
      String options, Submitter submitter, ApplicationKind kind) {
    SparkRun run = submitted(SUBMIT + options).run();
    assertThat(run.submitter()).isEqualTo(submitter);
    assertThat(run.kind()).isEqualTo(kind);
  }

  @Test
  void noSecretOrLiteralIsKept() {
    String secret = "hunter2-Zq7";
    Map<String, String> settings =
        Map.of(
            "spark.hadoop.fs.s3a.key",
            secret,
            "spark.driver.memory",
            secret,
            "spark.sql.shuffle.partitions",
            secret,
            "spark.master",
            "spark://ann:" + secret + "@host:7077",
            "spark.yarn.queue",
            "token=" + secret,
            "spark.job.description",
            secret);
    SparkRun run =
        new MadeUpLog(
                "load password=" + secret,
                SUBMIT + "--conf spark.driver.memory=" + secret + " load.py " + secret,
                settings)
            .query("[a#1] Location: /" + secret, "Join " + secret, "select " + secret, settings)
            .job("select " + secret, 2)
            .job("count at /home/" + secret + "/a.py:3", 1)
            .executorRemoved("1", secret)
            .failedJob(COUNT, secret, secret)
            .end()
            .run();
    assertThat(SparkRunCodec.RUN.texts(SparkRunCodec.RUN.encode(run)))
        .contains("load password=?", "count at a.py:3")
        .noneMatch(text -> text.toLowerCase(Locale.ROOT).contains("hunter2"));
  }

  @Test
  void aFamilySurvivesDatesTuningJoinsAndFailure() {
    SparkRun first =
        new MadeUpLog("sales 2024-01-31", SUBMIT + "/a/sales.py --day 2024-01-31", Map.of())
            .query("[shop#1,price#2] Location: /in/0131", "SortMergeJoin", "day = 31", Map.of())
            .job(COUNT, 8)
            .end()
            .run();
    SparkRun later =
        new MadeUpLog(
                "sales 2024-02-01",
                SUBMIT + "--num-executors 9 /b/sales.py --day 2024-02-01",
                Map.of("spark.executor.instances", "9", "spark.jobfit.recommendation", "v1"))
            .query(
                "[shop#71,price#72] Location: /in/0201", "BroadcastHashJoin", "day = 1", Map.of())
            .failedJob(COUNT, "java.lang.OutOfMemoryError", "")
            .end()
            .run();
    assertThat(later.family()).isEqualTo(first.family()).matches("sales-[0-9a-f]{10}");
    assertThat(later.submissionKey()).isEqualTo(first.submissionKey());
    assertThat(later.dag().stages().get(0).key()).isEqualTo(first.dag().stages().get(0).key());
    assertThat(later.stamp()).isEqualTo("v1");
    assertThat(later.isSetLike(first)).isFalse();
  }

  @Test
  void unrelatedApplicationsWithOneNameStayApart() {
    assertThat(
            List.of(
                submitted(SUBMIT + "a.py").job(COUNT, 1),
                submitted(SUBMIT + "b.py").job(COUNT, 1),
                submitted(SUBMIT + "a.py").job("saveAsTextFile at A.scala:1", 1),
                submitted(SUBMIT + "a.py")
                    .query("[shop#1]", "SortMergeJoin", "", Map.of())
                    .job(COUNT, 1),
                submitted(SUBMIT + "a.py")
                    .query("[city#1]", "SortMergeJoin", "", Map.of())
                    .job(COUNT, 1)))
        .map(log -> log.run().family())
        .doesNotHaveDuplicates();
  }

  @Test
  void theKeyOfASubmissionIsFoundInTheLogInEveryModeOfDeployment() {
    assertThat(
            List.of(
                SUBMIT + "--master yarn --jars x.jar --verbose /home/etl.py --table sales",
                SUBMIT
                    + "--properties-file /opt/spark.properties --class"
                    + " org.apache.spark.deploy.PythonRunner s3a://code/etl.py --table sales",
                "org.apache.spark.deploy.yarn.ApplicationMaster --class"
                    + " org.apache.spark.deploy.PythonRunner --primary-py-file etl.py --arg --table"
                    + " --arg sales --properties-file /tmp/7/conf"))
        .map(command -> submitted(command).run().submissionKey())
        .containsOnly(SparkKeys.submission("ann", SparkKeys.script("jobs/etl.py"), "--table sales"))
        .doesNotContain(submitted(SUBMIT + "etl.py --table stock").run().submissionKey());
  }

  @Test
  void aRunOfVeryManyStagesKeepsItsTotals() {
    MadeUpLog log = started();
    for (int i = 0; i < 4500; i++) {
      log.job(COUNT, i == 7 ? 9 : 1);
    }
    SparkRun run = log.end().run();
    assertThat(run.dag().stages()).hasSize(DagLimits.STAGES).anyMatch(stage -> stage.id() == 7);
    assertThat(run.dag().omitted().stages()).isEqualTo(4500 - DagLimits.STAGES);
    assertThat(run.tasks()).isEqualTo(4508);
    assertThat(run.canBeModelled()).isFalse();
  }

  @Test
  void anApplicationWhoseLastJobWasCancelledWasKilled() {
    SparkRun run =
        MadeUpLog.started(Map.of())
            .job("count at Sales.scala:10", 4)
            .submit("save at Sales.scala:20", 4)
            .event(
                "SparkListenerJobEnd",
                "'Job ID':1,'Completion Time':%d,'Job Result':{'Result':'JobFailed','Exception':{'Message':'Job 1 cancelled '}}"
                    .formatted(MadeUpLog.START_MS + 1500))
            .end()
            .run();
    assertThat(run.status()).isEqualTo(RunStatus.KILLED);
  }

  @Test
  void aFunctionThatIsNotSparksIsCodeThatCannotBeSeen() {
    for (String function : List.of("partial_sum", "parse_ts")) {
      SparkRun run =
          MadeUpLog.started(Map.of())
              .query("[id#1]", "SortMergeJoin", "Project [" + function + "(id#1)]", Map.of())
              .job("save at Sales.scala:20", 4)
              .end()
              .run();
      assertThat(run.has(Trait.HIDDEN_CODE)).isEqualTo(function.equals("parse_ts"));
    }
  }

  @Test
  void flagsThatSizeTheHeapAreNotedAndNotKept() {
    SparkRun run =
        MadeUpLog.started(Map.of("spark.executor.extraJavaOptions", "-Dx=y -Xms4g"))
            .job("count at Sales.scala:10", 4)
            .end()
            .run();
    assertThat(run.traits()).contains(Trait.HEAP_FLAGS);
    assertThat(run.settings().values()).containsOnlyKeys("spark.executor.memory");
  }
}
