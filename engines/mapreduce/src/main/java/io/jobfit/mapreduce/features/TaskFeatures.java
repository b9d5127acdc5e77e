package io.jobfit.mapreduce.features;

import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import java.io.Serializable;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The features of a run's maps, or of its reducers. One that is unknown is absent.
 *
 * @param graph null unless a jar with the function's class was analysed
 */
public record TaskFeatures(
    Map<Category, String> names,
    @Nullable FlowGraph graph,
    Map<Statistic, Double> statistics,
    Map<CostFactor, Double> costs)
    implements Serializable {
  public static final TaskFeatures EMPTY = new TaskFeatures(Map.of(), null, Map.of(), Map.of());

  public TaskFeatures {
    names = ordered(Category.class, names);
    statistics = ordered(Statistic.class, statistics);
    costs = ordered(CostFactor.class, costs);
  }

  /** A statistic, or NaN. */
  public double get(Statistic statistic) {
    return statistics.getOrDefault(statistic, Double.NaN);
  }

  /** Statistics and costs together, by name. */
  public Map<String, Double> numbers() {
    Map<String, Double> numbers = new TreeMap<>();
    statistics.forEach((name, value) -> numbers.put(name.name(), value));
    costs.forEach((name, value) -> numbers.put(name.name(), value));
    return numbers;
  }

  /** False only if both graphs are known, and differ. */
  public boolean graphAgrees(TaskFeatures other) {
    return graph == null || other.graph == null || graph.equals(other.graph);
  }

  private static <K extends Enum<K>, V> Map<K, V> ordered(Class<K> type, Map<K, V> values) {
    Map<K, V> copy = new EnumMap<>(type);
    copy.putAll(values);
    return Collections.unmodifiableMap(copy);
  }
}
