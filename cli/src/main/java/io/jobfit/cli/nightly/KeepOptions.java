package io.jobfit.cli.nightly;

import io.jobfit.cli.batch.BatchPlan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How much of the past a batch run keeps. Nothing is deleted unless one of these is given. */
final class KeepOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--keep-days",
      paramLabel = "N",
      description = "After ingest, delete runs that are N days older than their cluster's newest.")
  @Nullable Integer days;

  @Option(
      names = "--keep-models",
      paramLabel = "N",
      description = "After training, keep the newest N versions of each model, and the one in use.")
  @Nullable Integer models;

  @Option(
      names = "--keep-published",
      paramLabel = "N",
      description = "After publishing, keep the newest N of the folders that jobfit published.")
  @Nullable Integer published;

  /** A question or the tuner may be reading the folder before the newest, so that always stays. */
  BatchPlan.Keep read() {
    return new BatchPlan.Keep(
        atLeast(1, days, "--keep-days"),
        atLeast(1, models, "--keep-models"),
        atLeast(2, published, "--keep-published"));
  }

  private @Nullable Integer atLeast(int least, @Nullable Integer given, String option) {
    if (given != null && given < least) {
      throw new ParameterException(
          command.commandLine(), "%s must be at least %d".formatted(option, least));
    }
    return given;
  }
}
