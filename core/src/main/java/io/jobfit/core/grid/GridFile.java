package io.jobfit.core.grid;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.grid.Grid.Axis;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Side;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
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

  public static Grid read(Path path) {
    YamlValue file = YamlValue.read(path);
    Map<String, YamlValue> fields = file.fields(KEYS);
    List<String> jobs = list(fields.get("jobs"), YamlValue::text);
    if (jobs.isEmpty()) {
      throw file.error("name the jobs, as in jobs: [\"billing-*\"], or \"*\" for all.");
    }
    List<Axis> settings = axes(fields.get("settings"));
    List<Integer> nodes =
        list(fields.get("nodes"), item -> item.wholeNumber(1, Cluster.MOST_NODES));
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
  public static List<Axis> axes(@Nullable YamlValue settings) {
    if (settings == null) {
      return List.of();
    }
    List<Axis> axes = new ArrayList<>();
    Map<Setting, String> varied = new EnumMap<>(Setting.class);
    settings
        .entries()
        .forEach(
            (key, values) -> {
              if (Setting.setBy(key).isEmpty()) {
                throw values.error(
                    "\"%s\" is no setting that jobfit models. %s"
                        .formatted(
                            key,
                            Spelling.nearest(key, Setting.likelyKeys())
                                .map(meant -> "Did you mean " + meant + "?")
                                .orElse("It would change no prediction, so remove it.")));
              }
              for (Setting setting : Setting.setBy(key)) {
                String earlier = varied.put(setting, key);
                if (earlier != null) {
                  throw values.error("%s sets what %s does. Keep one.".formatted(key, earlier));
                }
              }
              axes.add(new Axis(key, list(values, item -> value(key, item))));
            });
    return axes;
  }

  private static String value(String key, YamlValue item) {
    Setting setting = Setting.setBy(key).get(0);
    String text = item.text();
    double value;
    try {
      value = Changes.NONE.withTyped(setting, key, text).get(setting);
    } catch (BadInputException e) {
      throw item.error(String.valueOf(e.getMessage()));
    }
    if ((setting == Side.MAP.heap() || setting == Side.REDUCE.heap()) && value < 0) {
      throw item.error("%s needs a heap, such as -Xmx800m, not \"%s\".".formatted(key, text));
    }
    return text;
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
