package io.jobfit.testbed.sample;

import java.time.LocalDate;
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
