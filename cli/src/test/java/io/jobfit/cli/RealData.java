package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Real history: the project's own, and some that may not be shipped and skips a test if absent. */
final class RealData {
  static final Path SAMPLE = Invocation.ROOT.resolve("test-resources/history");
  static final Path MENDED = Invocation.ROOT.resolve("test-resources/mended");

  private static Path hive;

  private RealData() {}

  static Path shared(String name) {
    Path path = Invocation.ROOT.resolve("../shared/data").resolve(name).normalize();
    assumeTrue(Files.exists(path), () -> path + " is absent");
    return path;
  }

  /** TPC-DS queries 12 and 50 on Hive, unpacked once. */
  static synchronized Path hive() throws IOException, InterruptedException {
    Path archive = shared("hive-tpcds.tar.gz");
    if (hive == null) {
      Path folder = Files.createDirectories(Invocation.ROOT.resolve("cli/target/real-data"));
      ProcessBuilder tar =
          new ProcessBuilder("tar", "xzf", archive.toString(), "-C", folder.toString());
      assertThat(tar.start().waitFor()).isZero();
      hive = folder.resolve("hive-tpcds");
    }
    return hive;
  }
}
