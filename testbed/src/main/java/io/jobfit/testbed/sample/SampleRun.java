package io.jobfit.testbed.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.testbed.cluster.LocalCluster;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One run to record: a job, its day and its settings, and the folder that it belongs in. */
record SampleRun(String folder, SampleJob job, LocalDate day, Map<String, String> settings) {
  private static final double HEAP_SHARE = 0.8;

  static SampleRun of(SampleJob job) {
    return new SampleRun("history", job, LocalDate.of(2026, 3, 2), Map.of())
        .with("mapreduce.job.queuename", job.queue)
        .with("mapreduce.job.reduce.slowstart.completedmaps", 1.0);
  }

  String jobName() {
    return job.title() + " " + day;
  }

  String label() {
    return folder + "/" + jobName();
  }

  org.apache.hadoop.fs.Path output() {
    return new org.apache.hadoop.fs.Path("/warehouse/" + job.title() + "/" + day);
  }

  /** Provides the input, and prepares the client that submits the job. */
  ProcessBuilder client(LocalCluster cluster) throws IOException {
    var input = job.input.provide(cluster.fileSystem(), day);
    List<String> arguments = new ArrayList<>(List.of("-Dmapreduce.job.name=" + jobName()));
    settings.forEach((key, value) -> arguments.add("-D" + key + "=" + value));
    arguments.addAll(List.of(job.name(), input.toString(), output().toString()));
    return cluster.client(job.user, List.of(), SampleDriver.class.getName(), arguments);
  }

  void execute(LocalCluster cluster, boolean meantToSucceed)
      throws IOException, InterruptedException {
    Process client = client(cluster).redirectErrorStream(true).start();
    String log = new String(client.getInputStream().readAllBytes(), UTF_8);
    boolean succeeded = client.waitFor() == 0;
    if (succeeded != meantToSucceed) {
      throw new IOException(
          "%s was not meant to %s. Its client said:%n%s"
              .formatted(label(), succeeded ? "succeed" : "fail", log));
    }
  }

  SampleRun nextDay() {
    return new SampleRun(folder, job, day.plusDays(1), settings);
  }

  /** The same run, kept apart from the history so that a tuner cannot learn the answer from it. */
  SampleRun mended() {
    return new SampleRun("mended", job, day, settings);
  }

  SampleRun mapContainer(int megabytes) {
    return container("map", megabytes);
  }

  SampleRun reduceContainer(int megabytes) {
    return container("reduce", megabytes);
  }

  SampleRun sortBuffer(int megabytes) {
    return with("mapreduce.task.io.sort.mb", megabytes);
  }

  SampleRun reducers(int count) {
    return with("mapreduce.job.reduces", count);
  }

  SampleRun largestSplit(int megabytes) {
    return with("mapreduce.input.fileinputformat.split.maxsize", (long) megabytes << 20);
  }

  SampleRun jsonHistory() {
    return with("mapreduce.jobhistory.jhist.format", "json");
  }

  SampleRun with(String key, Object value) {
    Map<String, String> changed = new TreeMap<>(settings);
    changed.put(key, value.toString());
    return new SampleRun(folder, job, day, changed);
  }

  private SampleRun container(String side, int megabytes) {
    return with("mapreduce." + side + ".memory.mb", megabytes)
        .with(
            "mapreduce." + side + ".java.opts", "-Xmx" + Math.round(megabytes * HEAP_SHARE) + "m");
  }
}
