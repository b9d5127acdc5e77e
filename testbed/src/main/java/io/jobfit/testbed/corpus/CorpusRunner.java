package io.jobfit.testbed.corpus;

import io.jobfit.contract.ProfilerSettings;
import io.jobfit.contract.SamplerSettings;
import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.corpus.CorpusRun.Kind;
import io.jobfit.testbed.profiling.Profiling;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.v2.jobhistory.FileNameIndexUtils;

/**
 * Runs the corpus's jobs on a cluster, with the files and the profiler's settings that they need.
 */
final class CorpusRunner {
  private static final float MAPS_DONE = 0.499f;

  private final LocalCluster cluster;
  private final Submitter client;
  private final Path cache;
  private final URI profiler;

  CorpusRunner(LocalCluster cluster, Submitter client, Path cache) throws IOException {
    this.cluster = cluster;
    this.client = client;
    this.cache = cache;
    this.profiler = uploadProfiler(cluster);
  }

  static URI uploadProfiler(LocalCluster cluster) throws IOException {
    FileSystem hdfs = cluster.fileSystem();
    var archive = hdfs.makeQualified(new org.apache.hadoop.fs.Path("/apps/jobfit-profiler.zip"));
    hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(Profiling.archive().toUri()), archive);
    return archive.toUri();
  }

  /** Jobs of different names that were submitted together. */
  record Batch(List<CorpusRun> runs, List<String> jobIds) {
    /**
     * Whether the next jobs' application masters may start during this batch's reduce. They may if
     * that leaves a core free, and they neither read nor write its output. Runs whose times are
     * compared with each other's have the node to themselves.
     */
    boolean leavesRoomFor(List<CorpusRun> next) {
      CorpusRun run = runs.get(0);
      return runs.size() == 1
          && run.hasOneReducer()
          && !CorpusPlan.isSwept(run)
          && next.stream().noneMatch(CorpusPlan::isSwept)
          && next.stream()
              .allMatch(
                  other ->
                      other.earlierStages().isEmpty()
                          && !(other.jobName().equals(run.jobName())
                              && other.variant().equals(run.variant())));
    }
  }

  Batch start(List<CorpusRun> runs) throws IOException, InterruptedException {
    List<List<String>> commands = new ArrayList<>();
    for (CorpusRun run : runs) {
      commands.add(prepare(run, instruments(run)));
    }
    int before = cluster.jobIds().size();
    for (List<String> command : commands) {
      client.start(command);
    }
    while (cluster.jobIds().size() < before + runs.size()) {
      pause();
    }
    return new Batch(runs, cluster.jobIds().subList(before, before + runs.size()));
  }

  void awaitMaps(Batch batch) throws IOException, InterruptedException {
    while (batch.jobIds().stream().anyMatch(id -> cluster.progress(id) < MAPS_DONE)) {
      pause();
    }
  }

  private void pause() throws IOException, InterruptedException {
    client.check();
    Thread.sleep(100);
  }

  /** Waits for a batch's end, and returns the histories in the order of its runs. */
  List<Path> finish(Batch batch, int laterJobs) throws IOException, InterruptedException {
    client.awaitRunning(laterJobs);
    List<Path> saved = cluster.saveNewHistory(batch.jobIds(), cache.resolve("history"));
    List<Path> histories = new ArrayList<>();
    for (CorpusRun run : batch.runs()) {
      files(run).putAwayOutput();
      histories.add(historyOf(run, saved));
    }
    return histories;
  }

  /** Runs a job that is no part of the corpus. */
  void rehearse(CorpusRun run, Map<String, String> extraSettings)
      throws IOException, InterruptedException {
    client.start(prepare(run, extraSettings));
    client.awaitRunning(0);
    files(run).putAwayOutput();
  }

  private Map<String, String> instruments(CorpusRun run) {
    return switch (run.kind()) {
      case PLAIN -> Map.of();
      case PROFILED -> ProfilerSettings.forYarn(profiler, 1);
      case SAMPLE -> {
        Map<String, String> settings = new TreeMap<>(SamplerSettings.unguarded(profiler));
        settings.put(SamplerSettings.SEED, Integer.toString(run.folder().hashCode()));
        yield settings;
      }
    };
  }

  /** Provides what the job reads, running earlier stages if need be, and returns its arguments. */
  private List<String> prepare(CorpusRun run, Map<String, String> extraSettings)
      throws IOException, InterruptedException {
    JobFiles files = files(run);
    files.provideInput();
    for (String earlier : run.earlierStages()) {
      if (!files.hasOutputOf(earlier)) {
        rehearse(CorpusPlan.base(run.workload(), earlier, run.data(), Kind.PLAIN), Map.of());
      }
      files.provideOutputOf(earlier);
    }
    if (run.kind() != Kind.SAMPLE) {
      files.putAwayOutput();
    }
    Map<String, String> settings = new TreeMap<>(run.settings());
    settings.putAll(extraSettings);
    List<String> arguments = new ArrayList<>();
    settings.forEach((key, value) -> arguments.add("-D" + key + "=" + value));
    arguments.addAll(
        List.of("run", run.jobName(), files.input().toString(), files.outputs().toString()));
    return arguments;
  }

  private JobFiles files(CorpusRun run) throws IOException {
    return new JobFiles(cluster.fileSystem(), new org.apache.hadoop.fs.Path(cache.toUri()), run);
  }

  private static Path historyOf(CorpusRun run, List<Path> histories) throws IOException {
    for (Path history : histories) {
      // Pig puts a word of its own before the name.
      if (FileNameIndexUtils.getIndexInfo(history.getFileName().toString())
          .getJobName()
          .endsWith(run.jobName())) {
        return history;
      }
    }
    throw new IOException("None of %s is named %s.".formatted(histories, run.jobName()));
  }
}
