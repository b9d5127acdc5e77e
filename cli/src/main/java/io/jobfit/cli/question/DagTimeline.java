package io.jobfit.cli.question;

import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.DagPredictor;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.StageForecast;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Lays out the stages that are predicted for some DAGs, each on executors of its own. */
final class DagTimeline {
  private static final int MOST_TASKS = 1_000_000;

  private final Rows jobs = new Rows("job", "job_id", "launch", "finish");
  private final Rows stages = new Rows("job", "stage", "name", "tasks", "slots", "start", "finish");
  private final Rows tasks = new Rows("job", "side", "task", "start", "finish");
  private final List<Json> jobsJson = new ArrayList<>();
  private final List<Json> stagesJson = new ArrayList<>();
  private final List<Json> tasksJson = new ArrayList<>();
  private double seconds;

  /** Returns when the application ends. */
  double add(JobHistoryView view, WhatIf asked, double launch, Consumer<String> warn) {
    DagPredictor<?>.DagScenario scenario =
        ((DagPredictor<?>) view.predictor(Policy.DEFAULT)).scenario(asked);
    scenario.warnings().forEach(warn);
    DagForecast forecast = scenario.forecast();
    if (forecast.tasks() > MOST_TASKS) {
      throw new BadInputException(
          "A timeline lists at most %d tasks, and %s would have %d."
              .formatted(MOST_TASKS, view.baseline().jobId(), forecast.tasks()));
    }
    int job = jobsJson.size();
    for (StageForecast stage : forecast.stages()) {
      double start = launch + stage.startSeconds();
      double finish = launch + stage.endSeconds();
      stagesJson.add(
          stages.addAsJson(
              job,
              stage.stage().id(),
              stage.stage().name(),
              stage.tasks(),
              stage.slots(),
              start,
              finish));
      int slots = Math.max(1, stage.slots());
      double wave = (finish - start) / Math.ceil(stage.tasks() / (double) slots);
      for (int task = 0; task < stage.tasks(); task++) {
        int before = task / slots;
        tasksJson.add(
            tasks.addAsJson(
                job,
                "stage " + stage.stage().id(),
                task,
                start + before * wave,
                start + (before + 1) * wave));
      }
    }
    double finish = launch + forecast.seconds();
    jobsJson.add(jobs.addAsJson(job, view.baseline().jobId(), launch, finish));
    seconds = Math.max(seconds, finish);
    return finish;
  }

  void print(Output output) {
    output.print(
        new Json()
            .with("seconds", seconds)
            .with("jobs", jobsJson)
            .with("stages", stagesJson)
            .with("tasks", tasksJson),
        tasks,
        out -> {
          stages.printTable(out);
          out.println();
          jobs.printTable(out);
        });
  }
}
