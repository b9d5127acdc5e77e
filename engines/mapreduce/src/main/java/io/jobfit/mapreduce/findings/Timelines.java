package io.jobfit.mapreduce.findings;

import io.jobfit.core.findings.Bar;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.schedule.Workload;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Side;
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

  static List<Bar> seen(Observation seen) {
    return some(
        Stream.of(Side.values())
            .flatMap(
                side ->
                    seen.tasks(side).all().stream()
                        .map(
                            task ->
                                new Bar(
                                    false,
                                    side.label(),
                                    task.task(),
                                    seen.sinceLaunch(task.startMs()),
                                    seen.sinceLaunch(task.finishMs()))))
            .toList());
  }

  /** Simulated task by task, and stretched to end at the forecast's time. */
  static List<Bar> predicted(Forecaster job, Changes changes, double seconds) {
    Question question = Question.AS_IT_RAN.with(changes);
    Workload.Timeline timeline =
        new Workload(
                List.of(job.entry(question, job.cluster(question), List.of())), Workload.Order.FIFO)
            .simulate();
    double stretch = seconds / timeline.jobs().get(0).finish();
    return some(
        timeline.tasks().stream()
            .map(
                task ->
                    new Bar(
                        true,
                        task.side().label(),
                        task.index(),
                        task.start() * stretch,
                        task.finish() * stretch))
            .toList());
  }

  private static List<Bar> some(List<Bar> all) {
    List<Bar> kept = new ArrayList<>();
    for (Side side : Side.values()) {
      List<Bar> own = all.stream().filter(bar -> bar.side().equals(side.label())).toList();
      int count = Math.min(KEPT, own.size());
      Stream.concat(
              IntStream.range(0, count)
                  .mapToObj(i -> own.get((int) ((long) i * own.size() / count))),
              own.stream().max(Comparator.comparingDouble(Bar::finish)).stream())
          .distinct()
          .sorted(Comparator.comparingDouble(Bar::start))
          .forEach(kept::add);
    }
    return kept;
  }
}
