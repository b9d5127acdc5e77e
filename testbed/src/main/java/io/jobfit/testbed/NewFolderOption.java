package io.jobfit.testbed;

import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says where a command keeps its history and whatever else it makes. */
final class NewFolderOption {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the runs' history.")
  Path out = Path.of("");

  Path folder() {
    if (Files.exists(out)) {
      throw new IllegalArgumentException("--out must not exist yet.");
    }
    return out.toAbsolutePath();
  }
}
