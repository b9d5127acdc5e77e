package io.jobfit.cli;

import io.jobfit.core.advice.JobHistoryView;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which job a question is about, and where its runs are. */
final class JobOptions {
  @Option(
      names = "--job",
      required = true,
      paramLabel = "JOB",
      description =
          "A job id; or a job's name, its family's key or the start of that, for its latest typical"
              + " run.")
  String job = "";

  @Mixin SourceOptions sources;

  JobHistoryView find() {
    return find(sources.read());
  }

  JobHistoryView find(RunSources read) {
    return read.jobs().find(job.strip());
  }
}
