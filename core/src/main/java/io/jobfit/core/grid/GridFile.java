package io.jobfit.core.grid;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.grid.Grid.Axis;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a grid from YAML. */
public final class GridFile {
  /** For each family. */
  private static final int MOST_POINTS = 2000;

  private static final List<String> KEYS = List.of("jobs", "settings", "nodes", "input_scales");

  private GridFile() {}

  public static Grid read(Path path, SettingCatalog catalog) {
    YamlValue file = YamlValue.read(path);
    Map<String, YamlValue> fields = file.fields(KEYS);
    List<String> jobs = list(fields.get("jobs"), YamlValue::text);
    if (jobs.isEmpty()) {
      throw file.error("name the jobs, as in jobs: [\"billing-*\"], or \"*\" for all.");
    }
    List<Axis> settings = axes(fields.get("settings"), catalog);
    List<Integer> nodes =
        list(fields.get("nodes"), item -> item.wholeNumber(1, ClusterSpec.MOST_NODES));
    List<Double> scales = list(fields.get("input_scales"), item -> item.number(0.001, 1000));
    if (settings.isEmpty() && nodes.isEmpty() && scales.isEmpty()) {
      throw file.error("the grid varies nothing. Give settings, nodes or input_scales.");
    }
    double points = Math.max(1.0, nodes.size()) * Math.max(1, scales.size());
    for (Axis axis : settings) {
      points *= axis.values().size();
    }
    if (points > MOST_POINTS) {
      throw file.error(
          "the lists make %s points for each job, and the limit is %d. Shorten them."
              .formatted(Quantity.plain(points), MOST_POINTS));
    }
    return new Grid(new Patterns(jobs), settings, nodes, scales.isEmpty() ? List.of(1.0) : scales);
  }

  /** Reads a mapping from keys to their values. */
  public static List<Axis> axes(@Nullable YamlValue settings, SettingCatalog catalog) {
    if (settings == null) {
      return List.of();
    }
    List<Axis> axes = new ArrayList<>();
    Map<TunableSetting, String> varied = new HashMap<>();
    for (Map.Entry<String, YamlValue> entry : settings.entries().entrySet()) {
      String key = entry.getKey();
      YamlValue values = entry.getValue();
      List<TunableSetting> set = catalog.setBy(key);
      if (set.isEmpty()) {
        String hint =
            catalog
                .nearestKey(key)
                .map(meant -> "Did you mean " + meant + "?")
                .orElse("It would change no prediction, so remove it.");
        throw values.error("\"%s\" is no setting that jobfit models. %s".formatted(key, hint));
      }
      for (TunableSetting setting : set) {
        String earlier = varied.put(setting, key);
        if (earlier != null) {
          throw values.error("%s sets what %s does. Keep one.".formatted(key, earlier));
        }
      }
      axes.add(new Axis(key, list(values, item -> value(set.get(0), key, item))));
    }
    return axes;
  }

  private static String value(TunableSetting setting, String key, YamlValue item) {
    String text = item.text();
    try {
      setting.check(key, text);
      return text;
    } catch (BadInputException e) {
      throw item.error(String.valueOf(e.getMessage()));
    }
  }

  private static <T> List<T> list(@Nullable YamlValue list, Function<YamlValue, T> read) {
    if (list == null) {
      return List.of();
    }
    if (list.items().isEmpty()) {
      throw list.error("the list is empty. Give it values, or remove it.");
    }
    Set<T> values = new LinkedHashSet<>();
    for (YamlValue item : list.items()) {
      if (!values.add(read.apply(item))) {
        throw item.error(item.text() + " is in the list twice.");
      }
    }
    return List.copyOf(values);
  }
}
