package io.jobfit.testbed.scale;

import io.jobfit.testbed.sample.JobfitProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Times questions to the store in a folder, from the start of their process to its end. */
record TimedQuestions(Path folder) {
  private static final int ASKED = 3;
  private static final int RUNS_SIZED = 10_000;

  void askAll() throws IOException, InterruptedException {
    String job = MadeUpFamily.number(0, HistoryGenerator.USUAL_TASKS).name();
    String application = MadeUpFamily.number(1, HistoryGenerator.USUAL_TASKS).name();
    for (List<String> question :
        List.of(
            List.of("status"),
            List.of("jobs", job),
            List.of("cost", "--by=user"),
            List.of("whatif", "--job=" + job, "--nodes=10"),
            List.of("explain", "--job=job_" + HistoryGenerator.id(1)),
            List.of("tune", "--job=" + job),
            List.of("tune", "--job=" + application),
            List.of("tune", "--job=dag_" + HistoryGenerator.id(3) + "_1"),
            List.of("similar", "--job=" + job),
            List.of(
                "advise", "--", "hive", "-e", "SELECT shop, count(*) FROM sales GROUP BY shop"))) {
      double[] seconds = new double[ASKED];
      for (int i = 0; i < ASKED; i++) {
        seconds[i] = seconds(question);
      }
      Arrays.sort(seconds);
      System.out.printf(
          "%s: %.1f s, the median of %d%n", String.join(" ", question), seconds[ASKED / 2], ASKED);
    }
    Path query =
        Files.writeString(
            folder.resolve("query.yaml"),
            "workload: {last: %ds}%nnodes: [20, 40, 80]%nsettings: \"*\"%n"
                .formatted(RUNS_SIZED * HistoryGenerator.MS_BETWEEN_RUNS / 1000));
    System.out.printf(
        "size, the last %d runs: %.0f s%n", RUNS_SIZED, seconds(List.of("size", query.toString())));
  }

  private double seconds(List<String> question) throws IOException, InterruptedException {
    List<String> arguments =
        new ArrayList<>(List.of("--store=" + folder.resolve(TimedNights.STORE)));
    arguments.addAll(question.subList(1, question.size()));
    long start = System.nanoTime();
    JobfitProgram.ask(Map.of("JOBFIT_HEAP", "4g"), question.get(0), arguments);
    return (System.nanoTime() - start) / 1e9;
  }
}
