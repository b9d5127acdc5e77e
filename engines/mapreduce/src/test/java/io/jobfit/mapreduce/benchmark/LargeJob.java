package io.jobfit.mapreduce.benchmark;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.schedule.Scheduler;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.ReplayCorrection;
import io.jobfit.mapreduce.whatif.ResolvedQuestion;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A generated job on 15 nodes, whose tasks scatter by 15%, and a thousand other ways to set it. */
final class LargeJob {
  final List<Run> runs;
  final ClusterContext context;
  final JobModel model;
  final ReplayCorrection taskByTask;
  final List<ResolvedQuestion> scenarios;

  LargeJob(int maps) {
    MadeUpRun made = new MadeUpRun();
    made.nodes = 15;
    made.tasksPerNode = 4;
    made.maps = maps;
    made.reduces = 28;
    made.scatter = 0.15;
    made.combines = true;
    made.set("yarn.nodemanager.resource.memory-mb", 18432);
    runs = List.of(made.build());
    context = MadeUpRun.context(runs);
    Forecaster job = new Forecaster(runs.get(0), runs, context);
    model = job.baseline();
    taskByTask = model.replay(Scheduler.TASK_BY_TASK);
    Random random = new Random(1);
    scenarios =
        Stream.generate(() -> job.scenario(varied(job.settings(), random), 1, model.cluster()))
            .limit(1024)
            .toList();
  }

  /**
   * How far the fast path's time is from the task-by-task one's, for each scenario, least first.
   */
  double[] gaps() {
    return scenarios.stream()
        .mapToDouble(
            one ->
                Math.abs(
                    model.predict(one).seconds() / model.predict(one, taskByTask).seconds() - 1))
        .sorted()
        .toArray();
  }

  private static Settings varied(Settings settings, Random random) {
    return settings
        .with(Setting.SORT_MB, 16 + random.nextInt(400))
        .with(Setting.SORT_FACTOR, 10 + random.nextInt(90))
        .with(Setting.COMPRESS_MAP_OUTPUT, random.nextInt(2))
        .with(Setting.REDUCES, 1 + random.nextInt(120))
        .with(Setting.SLOWSTART, List.of(0.05, 0.5, 0.8, 1.0).get(random.nextInt(4)))
        .with(Setting.REDUCE_BUFFER_PERCENT, random.nextDouble())
        .with(Setting.MAP_MEMORY_MB, 1024 * (1 + random.nextInt(6)))
        .with(Setting.REDUCE_MEMORY_MB, 1024 * (1 + random.nextInt(6)));
  }
}
