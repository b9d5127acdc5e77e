package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Ranks features by how much they say about which family a profile is of. */
public final class InformationGain {
  /** A number is known by which tenth of the stored values it lies in. */
  private static final int BINS = 10;

  private InformationGain() {}

  /** As many features as PStorM's matcher has, from the profile alone or from the code too. */
  public static FeatureChoice choose(List<Features> profiles, boolean withStatic) {
    return new FeatureChoice(
        choose(profiles, TaskType.MAP, withStatic), choose(profiles, TaskType.REDUCE, withStatic));
  }

  private static List<String> choose(List<Features> profiles, TaskType side, boolean withStatic) {
    List<Features> having = profiles.stream().filter(one -> one.sides().contains(side)).toList();
    List<Map<String, Object>> rows =
        having.stream().map(one -> values(one.taskFeatures(side), withStatic)).toList();
    List<String> families = having.stream().map(one -> one.run().family()).toList();
    Map<String, Double> entropies = new TreeMap<>();
    for (Map<String, Object> row : rows) {
      row.keySet()
          .forEach(
              name ->
                  entropies.computeIfAbsent(name, its -> conditionalEntropy(its, rows, families)));
    }
    return entropies.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(Distances.featureCount(side))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** One task type's numbers as doubles, and its names and its graph's hash as texts. */
  static Map<String, Object> values(TaskFeatures tasks, boolean withStatic) {
    Map<String, Object> values = new HashMap<>(tasks.numbers());
    if (withStatic) {
      tasks.names().forEach((category, name) -> values.put(category.name(), name));
      values.remove(Category.PLAN.name());
      FlowGraph graph = tasks.graph();
      if (graph != null) {
        values.put("CFG", graph.hash());
      }
    }
    return values;
  }

  /** The entropy of the family once the feature is known, summed over the rows. */
  private static double conditionalEntropy(
      String feature, List<Map<String, Object>> rows, List<String> families) {
    double[] sorted =
        rows.stream()
            .map(row -> row.get(feature))
            .filter(Double.class::isInstance)
            .mapToDouble(Double.class::cast)
            .sorted()
            .toArray();
    Map<String, Map<String, Integer>> bins = new TreeMap<>();
    for (int i = 0; i < rows.size(); i++) {
      Object value = rows.get(i).get(feature);
      String bin = String.valueOf(value);
      if (value instanceof Double number) {
        bin =
            "#"
                + IntStream.range(1, BINS)
                    .filter(b -> number >= sorted[b * sorted.length / BINS])
                    .count();
      }
      bins.computeIfAbsent(bin, unused -> new TreeMap<>()).merge(families.get(i), 1, Integer::sum);
    }
    double entropy = 0;
    for (Map<String, Integer> bin : bins.values()) {
      double size = bin.values().stream().mapToInt(Integer::intValue).sum();
      for (int count : bin.values()) {
        entropy -= count * Math.log(count / size);
      }
    }
    return entropy;
  }
}
