package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** Real history: the project's own, and some that may not be shipped and skips a test if absent. */
final class RealData {
  static final Path SAMPLE = Invocation.ROOT.resolve("test-resources/history");
  static final Path MENDED = Invocation.ROOT.resolve("test-resources/mended");

  static final Path WORKLOADS =
      Invocation.ROOT.resolve("on-cluster/workloads/target/jobfit-workloads.jar");

  private static final Set<Path> UNPACKED = new HashSet<>();

  private RealData() {}

  static Path shared(String name) {
    Path path = Invocation.ROOT.resolve("../shared/data").resolve(name).normalize();
    assumeTrue(Files.exists(path), () -> path + " is absent");
    return path;
  }

  /** TPC-DS queries 12 and 50 on Hive. */
  static Path hive() throws IOException, InterruptedException {
    return unpacked(shared("hive-tpcds.tar.gz")).resolve("hive-tpcds");
  }

  static Path corpus() throws IOException, InterruptedException {
    return unpacked(Invocation.ROOT.resolve("test-resources/corpus.tar.xz"));
  }

  /** The training benchmarks and a workload, on three imitated node types. */
  static Path nodeTypes() throws IOException, InterruptedException {
    return unpacked(Invocation.ROOT.resolve("test-resources/node-types.tar.xz"));
  }

  private static synchronized Path unpacked(Path archive) throws IOException, InterruptedException {
    Path folder = Invocation.ROOT.resolve("cli/target/real-data").resolve(archive.getFileName());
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
