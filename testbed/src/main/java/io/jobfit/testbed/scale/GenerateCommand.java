package io.jobfit.testbed.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Leaves generated history in a folder. */
@Command(
    name = "generate",
    description = "Generates the history of MapReduce, Spark and Tez, at 50,000 runs a day.",
    footer = "%nExample: bin/testbed generate --jobs 1 --tasks 200000 --out /tmp/huge")
public final class GenerateCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder, unless --after is given.")
  Path out = Path.of("");

  @Option(names = "--jobs", required = true, paramLabel = "N", description = "How many runs.")
  int jobs;

  @Option(names = "--after", paramLabel = "N", description = "Go on after so many runs.")
  int after;

  @Option(
      names = "--families",
      paramLabel = "N",
      description = "Default: a tenth of --after, or else of --jobs.")
  int families;

  @Option(
      names = "--tasks",
      paramLabel = "N",
      description = "Tasks in a run, on average. Default: ${DEFAULT-VALUE}.")
  int tasks = HistoryGenerator.USUAL_TASKS;

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "NAME",
      description = "What the families go round. Default: ${DEFAULT-VALUE}.")
  List<HistoryGenerator.Engine> engines = new ArrayList<>(HistoryGenerator.MIXED);

  @Override
  public Integer call() throws IOException {
    new HistoryGenerator(after == 0 ? Files.createDirectory(out) : out, tasks, engines)
        .add(after, jobs, families > 0 ? families : Math.max(1, (after > 0 ? after : jobs) / 10));
    return 0;
  }
}
