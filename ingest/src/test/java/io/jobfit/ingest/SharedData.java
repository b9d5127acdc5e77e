package io.jobfit.ingest;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Real data that may not be shipped. A test that needs it is skipped where it is absent. */
public final class SharedData {
  public static final Path ROOT = Path.of(System.getProperty("jobfit.root"));
  private static Path hive;

  private SharedData() {}

  public static Path path(String name) {
    Path path = ROOT.resolve("../shared/data").resolve(name).normalize();
    assumeTrue(Files.exists(path), () -> path + " is absent");
    return path;
  }

  /** The Hive benchmark, unpacked once. */
  public static synchronized Path hive() throws IOException {
    Path archive = path("hive-tpcds.tar.gz");
    if (hive == null) {
      Path folder = ROOT.resolve("ingest/target/hive-tpcds");
      try (var tar =
          new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
        for (TarArchiveEntry entry = tar.getNextEntry();
            entry != null;
            entry = tar.getNextEntry()) {
          if (entry.isFile()) {
            Path file = folder.resolve(entry.getName());
            Files.createDirectories(file.getParent());
            Files.copy(tar, file, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
      hive = folder;
    }
    return hive;
  }
}
