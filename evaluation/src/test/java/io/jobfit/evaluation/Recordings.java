package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** Real history: the project's own, and some that may not be shipped and skips a test if absent. */
final class Recordings {
  private static final Path ROOT = Path.of(System.getProperty("jobfit.root"));

  static final Path SAMPLE = ROOT.resolve("test-resources/history/2026");
  static final Path PROFILED = ROOT.resolve("test-resources/profiled");

  static final Path CORPUS_JAR = ROOT.resolve("evaluation/workloads/target/jobfit-corpus.jar");

  private static final Set<Path> UNPACKED = new HashSet<>();

  private Recordings() {}

  static Path shared(String name) {
    Path path = ROOT.resolve("../shared/data").resolve(name).normalize();
    assumeTrue(Files.exists(path), () -> path + " is absent");
    return path;
  }

  /** TPC-DS queries 12 and 50 on Hive. */
  static Path hive() throws IOException, InterruptedException {
    return unpacked(shared("hive-tpcds.tar.gz")).resolve("hive-tpcds");
  }

  /** Any archive of the shared data, or else of the project's own. */
  static Path archive(String name) throws IOException, InterruptedException {
    Path own = ROOT.resolve("test-resources").resolve(name);
    return unpacked(Files.exists(own) ? own : shared(name));
  }

  static Path corpus() throws IOException, InterruptedException {
    return unpacked(ROOT.resolve("test-resources/corpus.tar.xz"));
  }

  static Path longTasks() throws IOException, InterruptedException {
    return unpacked(ROOT.resolve("test-resources/long-tasks.tar.xz"));
  }

  /** Two jobs on a node whose disk, network or CPU was throttled. */
  static Path bottlenecks() throws IOException, InterruptedException {
    return unpacked(ROOT.resolve("test-resources/bottlenecks.tar.xz"));
  }

  static List<Run> runs(Path folder) {
    return MapReduceEngine.runsAmong(
        HistoryFiles.read(List.of(folder.toString()), "c", InstalledEngines.ALL).runs());
  }

  static Path heldOut() throws IOException, InterruptedException {
    return unpacked(ROOT.resolve("test-resources/held-out.tar.xz"));
  }

  /** The training benchmarks and a workload, on three imitated node types. */
  static Path nodeTypes() throws IOException, InterruptedException {
    return unpacked(ROOT.resolve("test-resources/node-types.tar.xz"));
  }

  private static synchronized Path unpacked(Path archive) throws IOException, InterruptedException {
    Path folder = ROOT.resolve("evaluation/target/real-data").resolve(archive.getFileName());
    if (UNPACKED.add(archive)) {
      FileUtils.deleteDirectory(folder.toFile());
      Files.createDirectories(folder);
      assertThat(
              new ProcessBuilder("tar", "xf", archive.toString(), "-C", folder.toString())
                  .start()
                  .waitFor())
          .isZero();
    }
    return folder;
  }
}
