package io.jobfit.mapreduce.findings;

import io.jobfit.core.findings.TimelineBar;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.schedule.ClusterWorkload;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the tasks that a job's timeline shows. */
final class Timelines {
  /** Of a side's tasks, so many are kept: evenly by their start, and the one that ends last. */
  private static final int KEPT = 20;

  private Timelines() {}

  static List<TimelineBar> seen(Observation observed) {
    List<TimelineBar> bars = new ArrayList<>();
    for (TaskType side : TaskType.values()) {
      for (Attempt task : observed.tasks(side).all()) {
        double start = observed.sinceLaunch(task.startMs());
        double finish = observed.sinceLaunch(task.finishMs());
        bars.add(new TimelineBar(false, side.label(), task.task(), start, finish));
      }
    }
    return some(bars);
  }

  /** Simulated task by task, and stretched to end at the forecast's time. */
  static List<TimelineBar> predicted(Forecaster job, Changes changes, double seconds) {
    Question question = Question.AS_IT_RAN.with(changes);
    ClusterWorkload.TaskTimeline timeline =
        job.entry(question, job.cluster(question), List.of()).alone().simulate();
    double stretch = seconds / timeline.jobs().get(0).finish();
    return some(
        timeline.tasks().stream()
            .map(
                task ->
                    new TimelineBar(
                        true,
                        task.side().label(),
                        task.index(),
                        task.start() * stretch,
                        task.finish() * stretch))
            .toList());
  }

  private static List<TimelineBar> some(List<TimelineBar> all) {
    List<TimelineBar> kept = new ArrayList<>();
    for (TaskType side : TaskType.values()) {
      List<TimelineBar> own = all.stream().filter(bar -> bar.side().equals(side.label())).toList();
      int count = Math.min(KEPT, own.size());
      Stream.concat(
              IntStream.range(0, count)
                  .mapToObj(i -> own.get((int) ((long) i * own.size() / count))),
              own.stream().max(Comparator.comparingDouble(TimelineBar::finish)).stream())
          .distinct()
          .sorted(Comparator.comparingDouble(TimelineBar::start))
          .forEach(kept::add);
    }
    return kept;
  }
}
