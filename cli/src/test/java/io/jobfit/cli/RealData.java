package io.jobfit.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.FileUtils;

/** Real history: the project's own, and some that may not be shipped and skips a test if absent. */
final class RealData {
  static final Path SAMPLE = Invocation.ROOT.resolve("test-resources/history/2026");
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
  static Path hive() throws IOException {
    return unpacked(shared("hive-tpcds.tar.gz")).resolve("hive-tpcds");
  }

  static Path sparkLogs() throws IOException {
    return unpacked(shared("spark-logs.tar.xz")).resolve("spark-logs");
  }

  static Path spark() throws IOException {
    return unpacked(Invocation.ROOT.resolve("test-resources/spark.tar.xz"));
  }

  static Path tez() throws IOException {
    return unpacked(Invocation.ROOT.resolve("test-resources/tez.tar.xz"));
  }

  static Path corpus() throws IOException {
    return unpacked(Invocation.ROOT.resolve("test-resources/corpus.tar.xz"));
  }

  /** The training benchmarks and a workload, on three imitated node types. */
  static Path nodeTypes() throws IOException {
    return unpacked(Invocation.ROOT.resolve("test-resources/node-types.tar.xz"));
  }

  /** Unpacks a store that an earlier release wrote, for one test to change. */
  static Path oldStore(String name, Path folder) throws IOException {
    unpack(Invocation.ROOT.resolve("test-resources").resolve(name + ".tar.xz"), folder);
    return folder.resolve("store");
  }

  private static void unpack(Path archive, Path folder) throws IOException {
    try (InputStream packed = new BufferedInputStream(Files.newInputStream(archive));
        TarArchiveInputStream tar =
            new TarArchiveInputStream(
                new CompressorStreamFactory().createCompressorInputStream(packed))) {
      new Expander().expand(tar, folder);
    } catch (CompressorException e) {
      throw new IOException(archive + " is not compressed in a known way", e);
    }
  }

  private static synchronized Path unpacked(Path archive) throws IOException {
    Path folder = Invocation.SCRATCH.resolve("real-data").resolve(archive.getFileName());
    if (UNPACKED.add(archive)) {
      FileUtils.deleteDirectory(folder.toFile());
      unpack(archive, folder);
    }
    return folder;
  }
}
