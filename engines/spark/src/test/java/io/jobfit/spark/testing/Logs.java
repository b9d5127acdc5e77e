package io.jobfit.spark.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.spark.reader.SparkLogReader;
import io.jobfit.spark.run.SparkRun;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Reads logs that are held in memory, as ingest reads those on a disk. */
public final class Logs {
  private static final Map<String, byte[]> SAMPLES = new TreeMap<>();

  private Logs() {}

  /** What each file gives, by its path. */
  public static Map<String, LogContent> read(Map<String, byte[]> files) {
    return read(files.keySet(), path -> new ByteArrayInputStream(files.get(path)));
  }

  public static Map<String, LogContent> read(Collection<String> paths, FileOpener opener) {
    SparkLogReader reader = new SparkLogReader();
    List<SourceFile> all = paths.stream().map(path -> new SourceFile(path, 1, 1)).toList();
    Map<String, LogContent> contents = new TreeMap<>();
    for (SourceFile file : all) {
      contents.put(
          file.path(),
          reader.read(
              file,
              "c",
              key ->
                  all.stream()
                      .filter(other -> reader.partOf(other).equals(Optional.of(key)))
                      .toList(),
              opener));
    }
    return contents;
  }

  public static LogContent read(String path, byte[] bytes) {
    return read(Map.of(path, bytes)).get(path);
  }

  public static List<SparkRun> runs(Collection<LogContent> contents) {
    return contents.stream()
        .flatMap(content -> content.jobs().stream())
        .map(job -> (SparkRun) job.run())
        .toList();
  }

  public static SparkRun only(LogContent content) {
    assertThat(content.jobs()).as(content.reason()).hasSize(1);
    return (SparkRun) content.jobs().get(0).run();
  }

  /** The real logs of Spark 1 to 4, and the history server's answers. */
  public static synchronized Map<String, byte[]> samples() throws IOException {
    if (SAMPLES.isEmpty()) {
      eachShared("spark-logs.tar.xz", SAMPLES::put);
    }
    return SAMPLES;
  }

  /** Real data that may not be shipped. A test that needs it is skipped where it is absent. */
  public static void eachShared(String archive, BiConsumer<String, byte[]> action)
      throws IOException {
    Path path = Path.of(System.getProperty("jobfit.root"), "../shared/data", archive).normalize();
    assumeTrue(Files.exists(path), () -> path + " is absent");
    each(path, action);
  }

  static void each(Path path, BiConsumer<String, byte[]> action) throws IOException {
    try (var tar =
        new TarArchiveInputStream(
            new XZCompressorInputStream(new BufferedInputStream(Files.newInputStream(path))))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile()) {
          action.accept(entry.getName(), tar.readAllBytes());
        }
      }
    }
  }
}
