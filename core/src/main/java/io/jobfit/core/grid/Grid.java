package io.jobfit.core.grid;

import io.jobfit.core.policy.NameResolver;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.whatif.WhatIf;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  /** A point's settings, such as {@code a=1; b=2}. */
  static String describe(WhatIf point) {
    return point.settings().stream()
        .map(one -> one.getKey() + "=" + one.getValue())
        .collect(Collectors.joining("; "));
  }

  public Grid {
    settings = List.copyOf(settings);
    nodes = List.copyOf(nodes);
    inputScales = List.copyOf(inputScales);
  }

  /** A job goes by its family, its script or its name, as in the policy. */
  public boolean names(String family, String unitKey, String jobName) {
    return jobs.matchJob(family, unitKey, jobName);
  }

  public Grid resolved(NameResolver names) {
    return new Grid(names.all("The grid", jobs), settings, nodes, inputScales);
  }

  /** The first setting varies slowest, then the others, the nodes, and the input fastest. */
  public List<WhatIf> points() {
    List<WhatIf> points = new ArrayList<>();
    for (List<Map.Entry<String, String>> combination : combinations(settings)) {
      for (int i = 0; i < Math.max(1, nodes.size()); i++) {
        Integer count = nodes.isEmpty() ? null : nodes.get(i);
        for (double scale : inputScales) {
          points.add(WhatIf.of(combination, scale, count));
        }
      }
    }
    return points;
  }

  /** Every way to give each key one of its values. */
  public static List<List<Map.Entry<String, String>>> combinations(List<Axis> axes) {
    List<List<Map.Entry<String, String>>> combinations = List.of(List.of());
    for (Axis axis : axes) {
      List<List<Map.Entry<String, String>>> longer = new ArrayList<>();
      for (List<Map.Entry<String, String>> soFar : combinations) {
        for (String value : axis.values()) {
          longer.add(
              Stream.concat(soFar.stream(), Stream.of(Map.entry(axis.key(), value))).toList());
        }
      }
      combinations = longer;
    }
    return combinations;
  }
}
