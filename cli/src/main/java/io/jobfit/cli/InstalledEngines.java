package io.jobfit.cli;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.sizing.MapReduceSimulator;
import io.jobfit.spark.SparkEngine;
import io.jobfit.tez.TezEngine;
import java.util.List;

/** The one place that lists the engines. */
public final class InstalledEngines {
  public static final Engines ALL =
      new Engines(
          List.of(MapReduceEngine.INSTANCE, SparkEngine.INSTANCE, TezEngine.INSTANCE),
          new MapReduceSimulator());

  private InstalledEngines() {}

  /** The form in which advice for such a job is shown to people. */
  public static SnippetFormat snippetFormat(String executionEngine, Submitter submitter) {
    return ALL.named(executionEngine).snippetFormats(submitter).get(0);
  }

  /**
   * For a command that only MapReduce has.
   *
   * @throws BadInputException if another engine ran the job
   */
  public static Run requireMapReduce(JobRun run) {
    if (run instanceof Run mapReduce) {
      return mapReduce;
    }
    throw new BadInputException(
        "%s ran on %s, and this command is only for MapReduce jobs."
            .formatted(run.jobId(), run.executionEngine()));
  }
}
