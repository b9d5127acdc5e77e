package io.jobfit.core.grid;

import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.whatif.Question;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The what-ifs to ask of some jobs: the cross product of all the lists.
 *
 * @param nodes empty for each job's own cluster
 */
public record Grid(
    Patterns jobs, List<Axis> settings, List<Integer> nodes, List<Double> inputScales)
    implements Serializable {

  /** A key and its values, as the user typed them. */
  public record Axis(String key, List<String> values) implements Serializable {
    public Axis {
      values = List.copyOf(values);
    }
  }

  /**
   * One what-if.
   *
   * @param settings such as {@code a=1; b=2}
   */
  record Point(String settings, Question question) {}

  private record Combination(String text, Changes changes) {
    Combination with(String key, String value) {
      Changes more = changes;
      for (Setting setting : Setting.setBy(key)) {
        more = more.withTyped(setting, key, value);
      }
      return new Combination((text.isEmpty() ? "" : text + "; ") + key + "=" + value, more);
    }
  }

  public Grid {
    settings = List.copyOf(settings);
    nodes = List.copyOf(nodes);
    inputScales = List.copyOf(inputScales);
  }

  /** A job goes by its family, its script or its name, as in the policy. */
  public boolean names(String family, String subject, String jobName) {
    return jobs.matchJob(family, subject, jobName);
  }

  public Grid resolved(NameResolver names) {
    return new Grid(names.all("The grid", jobs), settings, nodes, inputScales);
  }

  /** The first setting varies slowest, then the others, the nodes, and the input fastest. */
  List<Point> points() {
    List<Point> points = new ArrayList<>();
    for (Combination combination : product(settings)) {
      for (int i = 0; i < Math.max(1, nodes.size()); i++) {
        Integer count = nodes.isEmpty() ? null : nodes.get(i);
        for (double scale : inputScales) {
          points.add(
              new Point(
                  combination.text(), new Question(combination.changes(), scale, null, count)));
        }
      }
    }
    return points;
  }

  /** Every way to give each key one of its values. */
  public static List<Changes> combinations(List<Axis> axes) {
    return product(axes).stream().map(Combination::changes).toList();
  }

  private static List<Combination> product(List<Axis> axes) {
    List<Combination> combinations = List.of(new Combination("", Changes.NONE));
    for (Axis axis : axes) {
      combinations =
          combinations.stream()
              .flatMap(soFar -> axis.values().stream().map(value -> soFar.with(axis.key(), value)))
              .toList();
    }
    return combinations;
  }
}
