package io.jobfit.cli.profiling;

import io.jobfit.cli.InstallDir;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option that says where a job finds the profiler's archive. */
public final class ArchiveOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--archive",
      paramLabel = "URI",
      description =
          "A copy of the profiler's archive, such as hdfs:///apps/jobfit-profiler.zip. Default: the"
              + " local one, which each job uploads.")
  @Nullable URI archive;

  public URI uri() {
    if (archive == null) {
      return InstallDir.profilerArchive().toUri();
    }
    // YARN unpacks an archive by its extension.
    if (archive.getScheme() == null || !archive.toString().matches("[^#,]+\\.zip")) {
      throw new ParameterException(
          command.commandLine(),
          "--archive needs a scheme such as hdfs: or file:, no # or comma, and the ending .zip: "
              + archive);
    }
    return archive;
  }
}
