package io.jobfit.testbed;

import io.jobfit.testbed.sample.JobfitProgram;
import io.jobfit.testbed.tez.TezQuery;
import io.jobfit.testbed.tez.TezTrials;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "try-tez-advice",
    description =
        "Runs Hive queries on Tez as they are set, and as jobfit advises. Fails if a result"
            + " changes.",
    footer = "%nExample: bin/testbed try-tez-advice --out /tmp/trials")
final class TryTezAdviceCommand implements Callable<Integer> {
  @Mixin NewFolderOption out = new NewFolderOption();

  @Mixin OnlyOption only = new OnlyOption();

  @Override
  public Integer call() throws IOException, InterruptedException {

    TezTrials.Results results =
        new TezTrials(
                out.folder(),
                (command, arguments) -> JobfitProgram.ask(Map.of(), command, arguments))
            .run(only.among(TezQuery.values(), TezQuery::title), 120);
    for (TezTrials.Result one : results.queries()) {
      System.out.printf(
          Locale.ROOT,
          "%s: %.1f -> %.1f s, %.1f -> %.1f GB-seconds (%.0f%% saved), %s%n%s%n",
          one.query().title(),
          one.before().path("seconds").asDouble(),
          one.after().path("seconds").asDouble(),
          one.before().path("task_gb_seconds").asDouble(),
          one.after().path("task_gb_seconds").asDouble(),
          100 * one.memorySaved(),
          one.state(),
          one.advice());
    }
    System.out.println(
        results.sameRows()
            ? "The advised runs gave the same " + results.rows() + " rows."
            : "AN ADVISED RUN GAVE OTHER ROWS.");
    return results.sameRows() ? 0 : 1;
  }
}
