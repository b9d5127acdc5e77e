package io.jobfit.core.sizing;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.grid.GridFile;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.text.Durations;
import io.jobfit.core.text.YamlValue;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a sizing query from YAML. */
public final class QueryFile {
  private static final List<String> KEYS =
      List.of(
          "workload",
          "input_scale",
          "runs_per_month",
          "nodes",
          "node_types",
          "settings",
          "minimize",
          "subject_to",
          "prices");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9}) *(?:\\.\\.|-|–) *(\\d{1,9})");
  private static final int FEWEST_NODES = 2;
  private static final int MOST_NODES = 200;
  private static final int MOST_COMBINATIONS = 2000;

  private QueryFile() {}

  private enum Switch {
    TRUE,
    FALSE,
    YES,
    NO
  }

  /** How a deadline is judged. */
  private enum DeadlineBasis {
    UPPER_END,
    ESTIMATE
  }

  public static Query read(
      String name,
      YamlValue file,
      NodeCatalogue catalogue,
      SettingCatalog known,
      QueryFileResolver files) {
    Map<String, YamlValue> fields = file.fields(KEYS);
    YamlValue workload = fields.get("workload");
    if (workload == null) {
      throw file.error("the query has no workload. Add one, as in workload: [{job: my-job}].");
    }
    double window = WorkloadSection.windowSeconds(workload);
    YamlValue settings = fields.get("settings");
    boolean listed = settings != null && settings.isMapping();
    YamlValue subjectTo = fields.get("subject_to");
    Map<String, YamlValue> limits =
        subjectTo == null
            ? Map.of()
            : subjectTo.fields(List.of("time", "cost", "judge", "no_job_slower", "deadlines"));
    YamlValue perMonth = fields.get("runs_per_month");
    return new Query(
        name,
        workload.where(),
        window > 0 ? List.of() : WorkloadSection.items(workload, files),
        window,
        WorkloadSection.windowScale(workload, fields.get("input_scale")),
        nodes(fields.get("nodes")),
        types(fields.get("node_types"), catalogue),
        settings != null && !listed && tunes(settings),
        settings != null && listed ? values(settings, known) : List.of(),
        goal(fields.get("minimize"), limits),
        jobLimits(limits),
        PricesSection.read(fields.get("prices"), catalogue, files),
        perMonth == null
            ? SizingResult.DAILY / Math.max(1, window / WorkloadSection.DAY_SECONDS)
            : perMonth.number(0.001, 1e6));
  }

  private static List<Integer> nodes(@Nullable YamlValue value) {
    Set<Integer> nodes = new TreeSet<>();
    for (YamlValue item : itemsOf(value)) {
      Matcher range = RANGE.matcher(item.text());
      if (item.text().equals("*")) {
        IntStream.rangeClosed(FEWEST_NODES, MOST_NODES).forEach(nodes::add);
      } else if (range.matches()) {
        int from = Integer.parseInt(range.group(1));
        int to = Integer.parseInt(range.group(2));
        if (from < 1 || to < from || to > ClusterSpec.MOST_NODES) {
          throw item.error(
              "a range of nodes goes upward, from 1 to at most %d, as in 4..48."
                  .formatted(ClusterSpec.MOST_NODES));
        }
        IntStream.rangeClosed(from, to).forEach(nodes::add);
      } else if (item.text().matches("[-+]?[\\d.]+") && !item.text().contains("..")) {
        nodes.add(item.wholeNumber(1, ClusterSpec.MOST_NODES));
      } else {
        throw item.error(
            "\"%s\" is no number of nodes. Write 12, [6, 12], 4..48 or \"*\"."
                .formatted(item.text()));
      }
    }
    return List.copyOf(nodes);
  }

  private static List<NodeType> types(@Nullable YamlValue value, NodeCatalogue catalogue) {
    Set<NodeType> types = new LinkedHashSet<>();
    for (YamlValue item : itemsOf(value)) {
      List<NodeType> meant = catalogue.matching(item.text());
      if (meant.isEmpty()) {
        throw item.error(catalogue.unknown(item.text()));
      }
      types.addAll(meant);
    }
    return List.copyOf(types);
  }

  private static List<YamlValue> itemsOf(@Nullable YamlValue value) {
    if (value != null && value.items().isEmpty()) {
      throw value.error("the list is empty. Give it values, or remove it to keep today's.");
    }
    return value == null ? List.of() : value.items();
  }

  private static boolean tunes(YamlValue settings) {
    if (!settings.text().equals("*") && !settings.text().equalsIgnoreCase("keep")) {
      throw settings.error(
          "settings is \"*\", keep, or the values to try for each key, not \"%s\"."
              .formatted(settings.text()));
    }
    return settings.text().equals("*");
  }

  private static List<Grid.Axis> values(YamlValue settings, SettingCatalog known) {
    List<Grid.Axis> axes = GridFile.axes(settings, known);
    if (axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b)
        > MOST_COMBINATIONS) {
      throw settings.error(
          "the lists make over %d combinations. Shorten them, or use \"*\"."
              .formatted(MOST_COMBINATIONS));
    }
    return axes;
  }

  private static Query.JobLimits jobLimits(Map<String, YamlValue> limits) {
    YamlValue noSlower = limits.get("no_job_slower");
    YamlValue named = limits.get("deadlines");
    List<Query.Deadline> deadlines = new ArrayList<>();
    if (named != null) {
      named
          .entries()
          .forEach(
              (job, time) -> deadlines.add(new Query.Deadline(time.where(), job, deadline(time))));
    }
    return new Query.JobLimits(
        noSlower != null
            && EnumSet.of(Switch.TRUE, Switch.YES)
                .contains(noSlower.choice(List.of(Switch.values()))),
        deadlines);
  }

  private static double deadline(YamlValue time) {
    if (Durations.seconds(time) == 0) {
      throw time.error("the deadline must be above 0.");
    }
    return Durations.seconds(time);
  }

  private static Goal goal(@Nullable YamlValue minimize, Map<String, YamlValue> limits) {
    YamlValue time = limits.get("time");
    YamlValue cost = limits.get("cost");
    YamlValue judge = limits.get("judge");

    return new Goal(
        minimize == null ? null : minimize.choice(List.of(Goal.Minimized.values())),
        time == null ? null : deadline(time),
        cost == null ? null : cost.number(0.000001, 1e12),
        judge == null || judge.choice(List.of(DeadlineBasis.values())) == DeadlineBasis.UPPER_END);
  }
}
