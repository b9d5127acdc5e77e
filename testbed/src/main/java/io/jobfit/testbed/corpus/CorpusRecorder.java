package io.jobfit.testbed.corpus;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.corpus.CorpusRun.Data;
import io.jobfit.testbed.corpus.CorpusRun.Kind;
import io.jobfit.testbed.corpus.CorpusRunner.Batch;
import io.jobfit.workloads.jobs.CorpusWorkloads;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Records the corpus job by job, so that a recording can be stopped and taken up again. */
public final class CorpusRecorder {
  /** A slow job, and stopping the cluster after it. */
  private static final Duration LAST_JOB = Duration.ofSeconds(30);

  private final CorpusFolder corpus;
  private final Path cache;
  private final CorpusSite site;
  private final PrintStream report;

  /** Each has an archive of its own. */
  public enum Part {
    MAIN,
    HELD_OUT,
    LONG_TASKS;

    List<CorpusRun> runs() {
      return switch (this) {
        case MAIN -> CorpusPlan.runs();
        case HELD_OUT -> CorpusPlan.heldOut();
        case LONG_TASKS -> CorpusPlan.longTasks();
      };
    }
  }

  public CorpusRecorder(Part part, Path out, Path cache, PrintStream report) {
    this.corpus = new CorpusFolder(out, part.runs());
    this.cache = cache;
    this.site = new CorpusSite(cache);
    this.report = report;
  }

  /**
   * Records missing runs whose folder contains {@code only}, while this JVM is younger than the
   * limit.
   */
  public void record(Pattern only, Duration limit) throws IOException, InterruptedException {
    if (corpus.plan().stream().noneMatch(run -> only.matcher(run.folder()).find())) {
      throw new IllegalArgumentException(
          "No run matches \"%s\". Runs are named like %s."
              .formatted(only, corpus.plan().get(0).folder()));
    }
    corpus.writeIndex();
    List<CorpusRun> chosen =
        missing().stream().filter(run -> only.matcher(run.folder()).find()).toList();
    if (!chosen.isEmpty() && hasTime(limit)) {
      recordOnCluster(chosen, limit);
    }
    int planned = corpus.plan().size();
    report.printf("%s has %d of %d runs.%n", corpus.root(), planned - missing().size(), planned);
  }

  /** Packs the runs that are there, with their index, into a tar.xz. */
  public void pack(Path archive) throws IOException {
    corpus.pack(archive);
  }

  private List<CorpusRun> missing() throws IOException {
    List<CorpusRun> missing = new ArrayList<>();
    for (CorpusRun run : corpus.plan()) {
      if (!corpus.has(run)) {
        missing.add(run);
      }
    }
    return missing;
  }

  private static boolean hasTime(Duration limit) {
    return age().plus(LAST_JOB).compareTo(limit) < 0;
  }

  private static Duration age() {
    return Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime());
  }

  private void recordOnCluster(List<CorpusRun> runs, Duration limit)
      throws IOException, InterruptedException {
    Files.createDirectories(cache);
    try (LocalCluster cluster = LocalCluster.start(CorpusSite.NODE, site.settings(""));
        Submitter client = new Submitter(cluster, cache)) {
      var runner = new CorpusRunner(cluster, client, cache);
      if (!site.hasArchive()) {
        runner.rehearse(
            CorpusPlan.base(CorpusWorkloads.named("word-count"), "count", Data.SMALL, Kind.PLAIN),
            site.classListing());
        site.makeArchive();
      }
      Batch previous = null;
      for (List<CorpusRun> next : batches(runs)) {
        if (previous != null && !previous.leavesRoomFor(next)) {
          keep(previous, runner.finish(previous, 0));
          previous = null;
        }
        if (!hasTime(limit)) {
          break;
        }
        Batch current = runner.start(next);
        if (previous != null) {
          keep(previous, runner.finish(previous, next.size()));
        }
        runner.awaitMaps(current);
        previous = current;
      }
      if (previous != null) {
        keep(previous, runner.finish(previous, 0));
      }
    }
  }

  private void keep(Batch batch, List<Path> histories) throws IOException {
    List<String> privatePaths =
        Stream.of("user.home", "jobfit.root")
            .map(key -> System.getProperty(key, ""))
            .filter(path -> path.length() > 1)
            .toList();
    for (int i = 0; i < histories.size(); i++) {
      corpus.add(batch.runs().get(i), histories.get(i), privatePaths);
      report.printf("%4d s  %s%n", age().toSeconds(), batch.runs().get(i).folder());
    }
  }

  /** Samples run in twos, so that their maps share the node as those of a whole job do. */
  static List<List<CorpusRun>> batches(List<CorpusRun> runs) {
    List<List<CorpusRun>> batches = new ArrayList<>();
    int next = 0;
    while (next < runs.size()) {
      int size = next + 1 < runs.size() && goTogether(runs.get(next), runs.get(next + 1)) ? 2 : 1;
      batches.add(runs.subList(next, next + size));
      next += size;
    }
    return batches;
  }

  private static boolean goTogether(CorpusRun first, CorpusRun second) {
    return first.kind() == Kind.SAMPLE
        && second.kind() == Kind.SAMPLE
        && !first.jobName().equals(second.jobName());
  }
}
