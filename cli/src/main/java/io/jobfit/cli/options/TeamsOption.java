package io.jobfit.cli.options;

import io.jobfit.core.cost.Teams;
import io.jobfit.core.cost.TeamsFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --teams} option. */
public final class TeamsOption {
  @Option(
      names = "--teams",
      paramLabel = "FILE",
      description = "Teams and aliases of jobs, as in conf/teams.yaml.")
  public @Nullable Path file;

  public Optional<Teams> read() {
    return Optional.ofNullable(file).map(TeamsFile::read);
  }
}
