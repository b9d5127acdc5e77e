package io.jobfit.testbed.profiling;

import io.jobfit.contract.Probe;
import io.jobfit.testbed.cluster.LocalCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs one job without and with the profiler. */
final class PairedRuns {
  private static final int TASKS = 2;
  private static final int MOST_POLLS = 100;

  /**
   * Milliseconds over a job's tasks.
   *
   * @param counted the CPU time in Hadoop's counter
   * @param whole the CPU time of the tasks' JVMs, from start to exit
   * @param admitted what the profiler took for its own cost, and kept out of the profile
   */
  record Cpu(long counted, long whole, long admitted) {}

  record Pair(Cpu plain, Cpu profiled) {
    static final String HEADER =
        "plain_counter_ms,plain_jvm_ms,profiled_counter_ms,profiled_jvm_ms,admitted_ms";

    static Pair parse(String line) {
      long[] ms = Stream.of(line.split(",", -1)).mapToLong(Long::parseLong).toArray();
      if (ms.length != 5) {
        throw new IllegalArgumentException("Not a pair of runs: " + line);
      }
      return new Pair(new Cpu(ms[0], ms[1], 0), new Cpu(ms[2], ms[3], ms[4]));
    }

    String line() {
      return "%d,%d,%d,%d,%d"
          .formatted(
              plain.counted, plain.whole, profiled.counted, profiled.whole, profiled.admitted);
    }
  }

  private final LocalCluster cluster;

  PairedRuns(LocalCluster cluster) throws IOException {
    this.cluster = cluster;
    MeteredWordCount.writeInput(cluster.fileSystem());
  }

  /** The order alternates, so that neither side gains from going second. */
  Pair run(int number) throws IOException, InterruptedException, ClassNotFoundException {
    if (number % 2 == 0) {
      return new Pair(run(Map.of()), run(Profiling.profiled()));
    }
    Cpu profiled = run(Profiling.profiled());
    return new Pair(run(Map.of()), profiled);
  }

  private Cpu run(Map<String, String> settings)
      throws IOException, InterruptedException, ClassNotFoundException {
    Configuration conf = new Configuration();
    for (Path site : list(cluster.siteFolder())) {
      conf.addResource(site.toUri().toURL());
    }
    settings.forEach(conf::set);
    Path meters = Files.createTempDirectory("jobfit-meters-");
    try (Job job = MeteredWordCount.job(conf, meters)) {
      if (!job.waitForCompletion(false)) {
        throw new IOException(job.getJobID() + " failed: " + job.getStatus().getFailureInfo());
      }
      Counters counters = job.getCounters();
      if (probe(counters, Probe.VERSION) != (settings.isEmpty() ? 0 : TASKS)) {
        throw new IOException(job.getJobID() + " was not profiled as it should have been");
      }
      return new Cpu(
          counters.findCounter(TaskCounter.CPU_MILLISECONDS).getValue(),
          wholeMillis(meters),
          (probe(counters, Probe.AGENT_NANOS) + probe(counters, Probe.OVERHEAD_NANOS)) / 1_000_000);
    } finally {
      FileUtil.fullyDelete(meters.toFile());
    }
  }

  private static long probe(Counters counters, Probe probe) {
    return counters.findCounter(Probe.UNLIMITED_GROUP, probe.unlimitedName()).getValue();
  }

  /** The last JVM may still be exiting when the job is reported done. */
  private static long wholeMillis(Path meters) throws IOException, InterruptedException {
    for (int poll = 0; poll < MOST_POLLS; poll++) {
      List<Path> files = list(meters).stream().filter(file -> file.toFile().length() > 0).toList();
      if (files.size() == TASKS) {
        return Long.parseLong(Files.readString(files.get(0)))
            + Long.parseLong(Files.readString(files.get(1)));
      }
      Thread.sleep(100);
    }
    throw new IOException("Expected the CPU times of two JVMs, and found " + list(meters));
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
