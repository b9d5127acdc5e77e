package io.jobfit.testbed.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times nights on generated history, and then questions. */
@Command(
    name = "scale",
    description =
        "Times nights on generated history of three engines, in a 4 GB heap, and then questions to"
            + " their store.",
    footer = "%nExample: bin/testbed scale --nights 50000,500,50000 --ask")
public final class ScaleCommand implements Callable<Integer> {
  private static final int RUNS_PER_FAMILY = 10;
  private static final int RUNS_PER_NEW_FAMILY = 500;

  @Option(
      names = "--nights",
      split = ",",
      paramLabel = "N",
      description = "The new runs of each night.")
  List<Integer> nights = new ArrayList<>();

  @Option(
      names = "--families",
      paramLabel = "N",
      description =
          "Default: a tenth of the first night's runs. Beyond ten runs for each, every 500th begins"
              + " a new one.")
  int families;

  @Option(
      names = "--ask",
      description = "Time the questions, and the sizing of the last 10,000 runs.")
  boolean ask;

  @Option(
      names = "--executors",
      description =
          "Use two executor processes, and show how they share each step. Needs SPARK_HOME.")
  boolean executors;

  @Option(
      names = "--in",
      paramLabel = "DIR",
      description = "Keep the history and the store here, and go on from what is there.")
  @Nullable Path kept;

  /** A second night on five runs starts all that any night does, and has next to no work. */
  private double startUpSeconds(Path folder) throws IOException, InterruptedException {
    TimedNights tiny = new TimedNights(folder, executors);
    int runs = HistoryGenerator.MIXED.size();
    new HistoryGenerator(tiny.history(), HistoryGenerator.USUAL_TASKS, HistoryGenerator.MIXED)
        .add(0, runs, runs);
    tiny.seconds();
    double seconds = tiny.seconds();
    FileUtils.deleteDirectory(folder.toFile());
    System.out.printf(
        "Starting up, as a night with nothing new on %d runs: %.0f s%n", runs, seconds);
    return seconds;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder =
        kept == null
            ? Files.createTempDirectory("jobfit-scale-")
            : Files.createDirectories(kept).toAbsolutePath();
    try {
      TimedNights store = new TimedNights(folder, executors);
      HistoryGenerator history =
          new HistoryGenerator(
              store.history(), HistoryGenerator.USUAL_TASKS, HistoryGenerator.MIXED);
      double startUp = nights.isEmpty() ? 0 : startUpSeconds(folder.resolve("start-up"));
      for (int runs : nights) {
        int known = families > 0 ? families : Math.max(1, nights.get(0) / RUNS_PER_FAMILY);
        int stored = store.runsStored();
        history.add(
            stored,
            runs,
            known + Math.max(0, stored + runs - RUNS_PER_FAMILY * known) / RUNS_PER_NEW_FAMILY);
        store.night(startUp);
        history.hollow();
      }
      if (ask) {
        new TimedQuestions(folder).askAll();
      }
    } finally {
      if (kept == null) {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
    return 0;
  }
}
