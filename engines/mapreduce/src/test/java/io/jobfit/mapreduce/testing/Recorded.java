package io.jobfit.mapreduce.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The project's own recordings of real YARN jobs. */
public final class Recorded {
  public static final Path FOLDER =
      Path.of(System.getProperty("jobfit.root"), "test-resources/history/2026");

  private Recorded() {}

  public static List<Path> histories() throws IOException {
    try (Stream<Path> files = Files.walk(FOLDER)) {
      return files.filter(file -> file.toString().endsWith(".jhist")).sorted().toList();
    }
  }

  /** The first successful job whose history begins with this header. */
  public static Path history(String header) throws IOException {
    for (Path file : histories()) {
      if (file.toString().contains("SUCCEEDED")
          && Files.readString(file, StandardCharsets.ISO_8859_1).startsWith(header)) {
        return file;
      }
    }
    throw new AssertionError("No recorded history begins with " + header);
  }

  public static Path confOf(Path history) {
    return history.resolveSibling(history.getFileName().toString().split("-", 2)[0] + "_conf.xml");
  }
}
