package io.jobfit.ingest.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.testing.Recorded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.TaskAttemptInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hadoop's own parsers are the reference, on the recorded runs in both encodings. */
class HadoopAgreementTest {
  private static final String HISTORIES = "io.jobfit.mapreduce.testing.Recorded#histories";

  private static Run read(Path file) {
    HistoryFiles.Result result =
        HistoryFiles.inspect(List.of(file.toString()), "c", MapReduceOnly.ENGINES);
    assertThat(result.problems()).isEmpty();
    return MapReduceEngine.runsAmong(result.runs()).get(0);
  }

  private static JobInfo reference(Path file) throws IOException {
    FileSystem local = FileSystem.getLocal(new Configuration()).getRaw();
    return new JobHistoryParser(local, new org.apache.hadoop.fs.Path(file.toUri())).parse();
  }

  private static Map<String, Long> flat(Counters counters) {
    Map<String, Long> flat = new HashMap<>();
    if (counters != null) {
      counters.forEach(group -> group.forEach(one -> flat.put(one.getName(), one.getValue())));
    }
    return flat;
  }

  @ParameterizedTest
  @MethodSource(HISTORIES)
  void jobIsAsHadoopReadsIt(Path file) throws IOException {
    Run run = read(file);
    JobInfo job = reference(file);
    assertThat(run.jobId()).isEqualTo(job.getJobId().toString());
    assertThat(run.name()).isEqualTo(job.getJobname());
    assertThat(run.user()).isEqualTo(job.getUsername());
    assertThat(run.queue()).isEqualTo(job.getJobQueueName());
    assertThat(run.status().name()).isEqualTo(job.getJobStatus());
    assertThat(run.uber()).isEqualTo(job.getUberized());
    assertThat(run.submitMs()).isEqualTo(job.getSubmitTime());
    assertThat(run.launchMs()).isEqualTo(job.getLaunchTime());
    assertThat(run.finishMs()).isEqualTo(job.getFinishTime());
    assertThat(run.maps()).isEqualTo(job.getTotalMaps());
    assertThat(run.reduces()).isEqualTo(job.getTotalReduces());
    assertThat(run.counters().total()).isEqualTo(flat(job.getTotalCounters()));
    assertThat(run.counters().map()).isEqualTo(flat(job.getMapCounters()));
    assertThat(run.counters().reduce()).isEqualTo(flat(job.getReduceCounters()));
    assertThat(run.generation()).isEqualTo(Run.Generation.YARN);
  }

  @ParameterizedTest
  @MethodSource(HISTORIES)
  void attemptsAreAsHadoopReadsThem(Path file) throws IOException {
    Map<String, TaskAttemptInfo> expected = new HashMap<>();
    for (var task : reference(file).getAllTasks().values()) {
      task.getAllTaskAttempts()
          .forEach(
              (id, info) ->
                  expected.put(
                      id.getTaskType() + " " + id.getTaskID().getId() + " " + id.getId(), info));
    }
    for (Attempt attempt : read(file).attempts()) {
      TaskAttemptInfo info =
          expected.remove(attempt.kind() + " " + attempt.task() + " " + attempt.number());
      if (info == null) {
        // Hadoop drops an attempt that was killed before it started.
        assertThat(attempt.startMs()).isEqualTo(Attempt.UNKNOWN);
        continue;
      }
      assertThat(attempt.outcome().name()).isEqualTo(info.getTaskStatus());
      assertThat(attempt.startMs()).isEqualTo(info.getStartTime());
      assertThat(attempt.finishMs()).isEqualTo(info.getFinishTime());
      assertThat(attempt.host()).isEqualTo(info.getHostname().replace("UNKNOWN", ""));
      if (attempt.outcome() == Attempt.AttemptStatus.SUCCEEDED) {
        assertThat(attempt.mapFinishMs()).isEqualTo(info.getMapFinishTime());
        assertThat(attempt.shuffleFinishMs()).isEqualTo(info.getShuffleFinishTime());
        assertThat(attempt.sortFinishMs()).isEqualTo(info.getSortFinishTime());
      }
      Map<String, Long> counters = flat(info.getCounters());
      for (Counter counter : Counter.values()) {
        String name = (counter.name().endsWith("_MAX") ? attempt.kind() + "_" : "") + counter;
        assertThat(attempt.counters().get(counter, -1))
            .as(name)
            .isEqualTo(counters.getOrDefault(name, -1L));
      }
    }
    assertThat(expected).isEmpty();
  }

  @ParameterizedTest
  @MethodSource(HISTORIES)
  void settingsAreAsHadoopReadsThem(Path file) {
    Configuration reference = new Configuration(false);
    reference.addResource(new org.apache.hadoop.fs.Path(Recorded.confOf(file).toUri()));
    assertThat(read(file).conf().entries())
        .containsKey("mapreduce.task.io.sort.mb")
        .allSatisfy((key, entry) -> assertThat(entry.value()).isEqualTo(reference.get(key)));
  }
}
