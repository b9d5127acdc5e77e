package io.jobfit.mapreduce.sitewide;

import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * How long attempts ran in containers whose size they inherited, failed and killed ones included.
 * Whole numbers add up to the same in any order.
 */
public record InheritedContainerTime(Map<Container, Long> millis) implements Serializable {
  public static final InheritedContainerTime NONE = new InheritedContainerTime(Map.of());

  /** A side's container, as it was asked for. */
  public record Container(TaskType side, int mb) implements Serializable {}

  public InheritedContainerTime {
    millis = Map.copyOf(millis);
  }

  public static InheritedContainerTime of(Run run) {
    Map<Container, Long> millis = new HashMap<>();
    JobConf conf = run.conf();
    if (conf != null && run.generation() == Run.Generation.YARN && !run.uber()) {
      Settings settings = run.settings();
      for (TaskType side : TaskType.values()) {
        if (Inheritance.inherits(conf, side.container())) {

          millis.put(
              new Container(side, (int) settings.containerMb(side)),
              run.attempts().stream()
                  .filter(attempt -> attempt.kind() == side.kind() && attempt.timed())
                  .mapToLong(attempt -> attempt.finishMs() - attempt.startMs())
                  .sum());
        }
      }
    }
    return new InheritedContainerTime(millis);
  }

  public InheritedContainerTime plus(InheritedContainerTime other) {
    Map<Container, Long> sum = new HashMap<>(millis);
    other.millis.forEach((container, more) -> sum.merge(container, more, Long::sum));
    return new InheritedContainerTime(sum);
  }

  /** The sum over a side's tasks of their time and some MB, given the MB that each asked for. */
  long mbSeconds(TaskType side, IntUnaryOperator mb) {
    return millis.entrySet().stream()
        .filter(entry -> entry.getKey().side() == side)
        .mapToLong(entry -> mb.applyAsInt(entry.getKey().mb()) * entry.getValue() / 1000)
        .sum();
  }
}
