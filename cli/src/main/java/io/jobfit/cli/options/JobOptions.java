package io.jobfit.cli.options;

import io.jobfit.core.advice.JobHistoryView;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which job a question is about, and where its runs are. */
public final class JobOptions {
  @Option(
      names = "--job",
      required = true,
      paramLabel = "JOB",
      description =
          "A job id; or a job's name, its family's key or the start of that, for its latest typical"
              + " run.")
  public String job = "";

  @Mixin public SourceOptions sources;

  public JobHistoryView find(RunSources read) {
    return read.jobs().find(job.strip());
  }
}
