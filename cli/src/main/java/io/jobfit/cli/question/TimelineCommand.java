package io.jobfit.cli.question;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.ScenarioOptions;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.run.DagRun;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.WhatIfTranslator;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.schedule.ClusterWorkload;
import io.jobfit.mapreduce.schedule.Schedule;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "timeline",
    description = "Simulate one job, or several on one cluster, and show when each task would run.",
    footerHeading = "%nExample:%n",
    footer =
        "  jobfit timeline --from test-resources/history --nodes 2 --job sessionize,page-views"
            + " --job error-scan")
public final class TimelineCommand implements Runnable {
  @Mixin SourceOptions sources;
  @Mixin ScenarioOptions scenario;
  @Mixin Output output;

  @Option(
      names = "--job",
      required = true,
      paramLabel = "JOB[,JOB...]",
      description = "Jobs that run one after another. Repeat it for others that compete with them.")
  List<String> chains = new ArrayList<>();

  @Option(
      names = "--scheduler",
      paramLabel = "fifo|fair",
      description = "Which job gets capacity that becomes free. Default: fifo.")
  ClusterWorkload.Order order = ClusterWorkload.Order.FIFO;

  @Override
  public void run() {
    RunSources seen = sources.read();
    List<List<JobHistoryView>> views =
        chains.stream()
            .map(
                chain ->
                    Arrays.stream(chain.split(",", -1))
                        .map(name -> seen.jobs().find(name.strip()))
                        .toList())
            .toList();
    List<String> engines =
        views.stream().flatMap(List::stream).map(view -> view.engine().name()).distinct().toList();
    if (engines.size() > 1) {
      throw new BadInputException(
          "One timeline cannot have jobs of both "
              + String.join(" and ", engines)
              + ". Ask for each engine's jobs apart.");
    }
    WhatIf asked = scenario.whatIf(seen, Map.of());
    if (views.get(0).get(0).baseline() instanceof DagRun) {
      dags(views, asked);
    } else {
      mapReduce(views, asked);
    }
  }

  private void dags(List<List<JobHistoryView>> views, WhatIf asked) {
    if (views.size() > 1) {
      scenario.warn("Each job is taken to get its own executors, so they do not compete.");
    }
    DagTimeline timeline = new DagTimeline();
    for (List<JobHistoryView> chain : views) {
      double launch = 0;
      for (JobHistoryView view : chain) {
        launch = timeline.add(view, asked, launch, scenario::warn);
      }
    }
    timeline.print(output);
  }

  private void mapReduce(List<List<JobHistoryView>> views, WhatIf asked) {
    List<ClusterWorkload.JobEntry> entries = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    Cluster cluster = null;
    for (List<JobHistoryView> chain : views) {
      List<Integer> after = List.of();
      for (JobHistoryView view : chain) {
        Forecaster job =
            new Forecaster(
                InstalledEngines.requireMapReduce(view.baseline()),
                MapReduceEngine.runsAmong(view.runs()),
                view.context());
        Question question = WhatIfTranslator.of(asked, job, view.context(), scenario::warn);
        cluster = cluster == null ? job.cluster(question) : cluster;
        if (!cluster.capacity().getClass().equals(job.baseline().cluster().capacity().getClass())) {
          throw new BadInputException(
              "Jobs from YARN and from Hadoop 1 cannot share a cluster: "
                  + view.baseline().family()
                  + ".");
        }
        entries.add(job.entry(question, cluster, after));
        ids.add(job.baseline().observation().run().jobId());
        after = List.of(entries.size() - 1);
      }
    }
    print(new ClusterWorkload(entries, order).simulate(), ids);
  }

  private void print(ClusterWorkload.TaskTimeline timeline, List<String> ids) {
    Rows jobs = new Rows("job", "job_id", "launch", "maps_end", "finish");
    List<Json> jobsJson = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      Schedule job = timeline.jobs().get(i);
      jobsJson.add(jobs.addAsJson(i, ids.get(i), job.launch(), job.mapsEnd(), job.finish()));
    }
    Rows tasks = new Rows("job", "side", "task", "start", "finish");
    List<Json> tasksJson = new ArrayList<>();
    for (ClusterWorkload.ScheduledTask task : timeline.tasks()) {
      String side = Text.lower(task.side());
      tasksJson.add(tasks.addAsJson(task.job(), side, task.index(), task.start(), task.finish()));
    }
    double seconds = timeline.jobs().stream().mapToDouble(Schedule::finish).max().orElse(0);
    output.print(
        new Json().with("seconds", seconds).with("jobs", jobsJson).with("tasks", tasksJson),
        tasks,
        out -> {
          tasks.printTable(out);
          out.println();
          jobs.printTable(out);
        });
  }
}
