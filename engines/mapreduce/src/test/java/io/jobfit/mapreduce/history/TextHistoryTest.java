package io.jobfit.mapreduce.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.run.Failure;
import io.jobfit.mapreduce.history.HistoryReader.History;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Imitations of what Hadoop 0.18 and 0.20 write. */
class TextHistoryTest {
  private static final String V18 =
      """
      Job JOBID="job_200809010000_0001" JOBNAME="say "hi" c:\\x" USER="u" SUBMIT_TIME="100" JOBCONF="/j.xml"\s
      Job JOBID="job_200809010000_0001" LAUNCH_TIME="200" TOTAL_MAPS="1" TOTAL_REDUCES="0"\s
      MapAttempt TASK_TYPE="MAP" TASKID="task_200809010000_0001_m_000000" TASK_ATTEMPT_ID="attempt_200809010000_0001_m_000000_0" TASK_STATUS="FAILED" FINISH_TIME="250" HOSTNAME="tracker_h1.x.com:localhost/127.0.0.1:5" ERROR="Exception in thread "main"
      java.lang.OutOfMemoryError
      \tat A.b(A.java:1)
      "\s
      # a "comment"
      MapAttempt TASK_TYPE="MAP" TASKID="task_200809010000_0001_m_000000" TASK_ATTEMPT_ID="attempt_200809010000_0001_m_000000_1" TASK_STATUS="SUCCESS" FINISH_TIME="400" HOSTNAME="/rack/h1.x.com"\s
      Task TASKID="task_200809010000_0001_m_000000" TASK_TYPE="MAP" TASK_STATUS="SUCCESS" FINISH_TIME="400" COUNTERS="File Systems.Local bytes written:5,Map-Reduce Framework.Map input records:9"\s
      Job JOBID="job_200809010000_0001" FINISH_TIME="500" JOB_STATUS="SUCCESS" FINISHED_MAPS="1" FINISHED_REDUCES="0" COUNTERS="Job Counters .Launched map tasks:2,File Systems.HDFS bytes read:7,Map-Reduce Framework.Map input records:9,com.x.Job$C.BAD:1"
      """;

  private static final String V20 =
      """
      Meta VERSION="1" .
      Job JOBID="job_200909010000_0002" JOBNAME="a \\"b\\" \\= c\\.
      d" USER="u" SUBMIT_TIME="100" JOB_QUEUE="q" .
      Job JOBID="job_200909010000_0002" LAUNCH_TIME="200" TOTAL_MAPS="1" TOTAL_REDUCES="1" JOB_STATUS="PREP" .

      MapAttempt TASK_TYPE="SETUP" TASK_ATTEMPT_ID="attempt_200909010000_0002_m_000002_0" TASK_STATUS="SUCCESS" FINISH_TIME="210" .
      MapAttempt TASK_TYPE="CLEANUP" TASK_ATTEMPT_ID="attempt_200909010000_0002_m_000001_0" START_TIME="450" .
        ReduceAttempt TASK_TYPE="REDUCE" TASK_ATTEMPT_ID="attempt_200909010000_0002_r_000000_0" TASK_STATUS="SUCCESS" SHUFFLE_FINISHED="300" SORT_FINISHED="310" FINISH_TIME="400" .
      Job JOBID="job_200909010000_0002" FINISH_TIME="500" JOB_STATUS="SUCCESS" COUNTERS="{(org\\.apache\\.hadoop\\.mapred\\.Task$Counter)(F)[(CPU_MILLISECONDS)(CPU \\\\(ms\\\\))(29)]}{(empty)(empty)}" .
      """;

  private static History read(String text) throws IOException {
    return HistoryReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  @Test
  void withoutMetaNothingIsEscapedAndCountersHaveDisplayNames() throws IOException {
    assertThat(read(V18).problem()).isNull();
    JobLog job = read(V18).jobs().get(0);
    assertThat(job.name()).isEqualTo("say \"hi\" c:\\x");
    assertThat(job.generation()).isEqualTo(Run.Generation.HADOOP_1);
    assertThat(job.counters().total())
        .isEqualTo(
            Map.of(
                "TOTAL_LAUNCHED_MAPS",
                2L,
                "HDFS_BYTES_READ",
                7L,
                "MAP_INPUT_RECORDS",
                9L,
                "BAD",
                1L));
    assertThat(job.attempts()).map(Attempt::failure).containsExactly(Failure.MEMORY, Failure.NONE);
    assertThat(job.attempts()).map(Attempt::host).containsOnly("h1.x.com");
    assertThat(job.attempts().get(1).counters().get(Counter.FILE_BYTES_WRITTEN, -1)).isEqualTo(5);
  }

  @Test
  void withMetaValuesAreEscapedAndSetupIsNoMap() throws IOException {
    assertThat(read(V20).problem()).isNull();
    JobLog job = read(V20).jobs().get(0);
    assertThat(job.name()).isEqualTo("a \"b\" = c.\nd");
    assertThat(job.queue()).isEqualTo("q");
    assertThat(job.counters().total()).isEqualTo(Map.of("CPU_MILLISECONDS", 29L));
    assertThat(job.attempts())
        .map(Attempt::kind)
        .containsExactly(Attempt.Kind.CLEANUP, Attempt.Kind.SETUP, Attempt.Kind.REDUCE);
    assertThat(job.attempts().get(2).shuffleFinishMs()).isEqualTo(300);
  }

  @Test
  void jobsInOneFileReadAsTheyDoAlone() throws IOException {
    History both = read("!!FILE=one!!\n" + V20 + "!!FILE=two!!\n" + V18);
    assertThat(both.problem()).isNull();
    assertThat(both.jobs()).containsExactly(read(V20).jobs().get(0), read(V18).jobs().get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {V18, V20})
  void noTruncationPassesAsWhole(String file) throws IOException {
    for (int length = 0; length < file.stripTrailing().length(); length++) {
      History history = read(file.substring(0, length));
      assertThat(history == null || history.problem() != null).as("%d bytes", length).isTrue();
    }
  }
}
