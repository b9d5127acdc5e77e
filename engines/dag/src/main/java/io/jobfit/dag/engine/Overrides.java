package io.jobfit.dag.engine;

import io.jobfit.core.advice.Recommendation;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** New values for some settings, as a user would write them, by key. */
public record Overrides(Map<String, String> byKey) implements Serializable {
  public static final Overrides NONE = new Overrides(Map.of());

  public Overrides {
    byKey = Collections.unmodifiableSortedMap(new TreeMap<>(byKey));
  }

  public static Overrides of(List<Recommendation.Change> changes) {
    return new Overrides(
        changes.stream()
            .collect(
                Collectors.toMap(
                    Recommendation.Change::setting, Recommendation.Change::recommended)));
  }

  public boolean has(String key) {
    return byKey.containsKey(key);
  }

  public Overrides with(String key, String value) {
    return with(new Overrides(Map.of(key, value)));
  }

  public Overrides with(Overrides others) {
    Map<String, String> more = new TreeMap<>(byKey);
    more.putAll(others.byKey);
    return new Overrides(more);
  }

  public Overrides without(Predicate<String> keys) {
    Map<String, String> fewer = new TreeMap<>(byKey);
    fewer.keySet().removeIf(keys);
    return new Overrides(fewer);
  }
}
