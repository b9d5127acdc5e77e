package io.jobfit.core.cluster;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the description of one cluster, or of a list of them, from YAML. */
public final class ClusterFile {
  public static final String NAME_RULE =
      "a cluster's name takes up to 100 letters, digits, spaces, '.', '_' or '-'.";

  private static final String LIST = "clusters";
  private static final List<String> KEYS =
      List.of(
          "name",
          "history",
          "nodes",
          "memory_mb",
          "vcores",
          "node_type",
          "map_slots",
          "reduce_slots",
          "task_heap_mb",
          "usd_per_gb_hour",
          "usd_per_vcore_hour",
          "usd_per_month");

  private ClusterFile() {}

  /** For a command that is about one cluster. */
  public static ClusterSpec read(Path path) {
    List<ListedCluster> all = readAll(path);
    if (all.size() > 1) {
      throw new BadInputException(
          "%s lists %d clusters, and this is about one. Give a stored cluster's name, or a file that describes only it."
              .formatted(path, all.size()));
    }
    return all.get(0).spec();
  }

  /** A relative path of history starts from the file's folder. */
  public static List<ListedCluster> readAll(Path path) {
    YamlValue file = YamlValue.read(path);
    Map<String, YamlValue> top =
        file.fields(Stream.concat(KEYS.stream(), Stream.of(LIST)).toList());
    YamlValue list = top.remove(LIST);
    if (list == null) {
      return List.of(listed(file, path));
    }
    if (!top.isEmpty()) {
      Map.Entry<String, YamlValue> stray = top.entrySet().iterator().next();
      throw stray
          .getValue()
          .error(
              "%s is outside the list of clusters. Indent it under one of them."
                  .formatted(stray.getKey()));
    }
    if (!list.isList() || list.items().isEmpty()) {
      throw list.error("clusters must be a list. Begin each with \"- name:\".");
    }
    Map<String, ListedCluster> byName = new LinkedHashMap<>();
    for (YamlValue item : list.items()) {
      if (!item.fields(KEYS).containsKey("name")) {
        throw item.error("each cluster in the list needs a name.");
      }
      ListedCluster cluster = listed(item, path);
      ListedCluster earlier = byName.put(cluster.spec().name(), cluster);
      if (earlier != null) {
        throw item.error(
            "%s is listed at %s too. Give one entry all its histories."
                .formatted(cluster.spec().name(), earlier.where()));
      }
    }
    return List.copyOf(byName.values());
  }

  /** The name as it is stored, or empty if no cluster may be called so. */
  public static Optional<String> name(String typed) {
    return Optional.of(Normalizer.normalize(typed.strip(), Normalizer.Form.NFC))
        .filter(name -> name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,99}"));
  }

  private static ListedCluster listed(YamlValue cluster, Path file) {
    Map<String, YamlValue> fields = cluster.fields(KEYS);
    if (fields.isEmpty()) {
      throw cluster.error("the file describes no cluster. Give at least \"nodes\" or \"name\".");
    }
    List<String> history =
        Stream.ofNullable(fields.get("history"))
            .flatMap(paths -> paths.items().stream())
            .map(YamlValue::text)
            .map(path -> Locations.hasScheme(path) ? path : file.resolveSibling(path).toString())
            .toList();
    return new ListedCluster(spec(fields), history, cluster.where());
  }

  private static ClusterSpec spec(Map<String, YamlValue> fields) {
    YamlValue name = fields.get("name");
    YamlValue nodeType = fields.get("node_type");
    return new ClusterSpec(
        name == null
            ? ClusterSpec.DEFAULT_NAME
            : name(name.text()).orElseThrow(() -> name.error(NAME_RULE)),
        whole(fields.get("nodes"), 1, ClusterSpec.MOST_NODES),
        whole(fields.get("memory_mb"), 256, 100_000_000),
        whole(fields.get("vcores"), 1, 10_000),
        nodeType == null ? null : nodeType(nodeType),
        whole(fields.get("map_slots"), 1, 10_000),
        whole(fields.get("reduce_slots"), 1, 10_000),
        whole(fields.get("task_heap_mb"), 16, 10_000_000),
        price(fields));
  }

  private static DeclaredPrice price(Map<String, YamlValue> fields) {
    YamlValue memory = fields.get("usd_per_gb_hour");
    YamlValue cores = fields.get("usd_per_vcore_hour");
    YamlValue bill = fields.get("usd_per_month");
    if (bill == null) {
      return new DeclaredPrice(
          memory == null ? null : memory.number(0, 1000),
          cores == null ? null : cores.number(0, 1000),
          null);
    }
    if (memory != null || cores != null) {
      throw bill.error("usd_per_month and a rate by the hour both give the price. Keep one.");
    }
    if (!fields.containsKey("nodes")
        || !(fields.containsKey("memory_mb") || fields.containsKey("map_slots"))) {
      throw bill.error(
          "usd_per_month is spread over the cluster's memory, so give nodes and memory_mb too.");
    }
    if (bill.text().matches("[1-9]\\d{0,2}\\.\\d{3}")) {
      throw bill.error(
          "usd_per_month is \"%s\". Write it with no separator of thousands."
              .formatted(bill.text()));
    }
    return new DeclaredPrice(null, null, bill.number(0, 1e10));
  }

  /** Any name will do, since it may be the user's own, but for a near miss of one of EC2's. */
  private static String nodeType(YamlValue value) {
    String meant = Ec2Names.meantBy(value.text()).orElse(null);
    if (meant != null) {
      throw value.error(
          "unknown node type \"%s\". Did you mean %s?".formatted(value.text(), meant));
    }
    return value.text();
  }

  private static @Nullable Integer whole(@Nullable YamlValue value, int least, int most) {
    return value == null ? null : value.wholeNumber(least, most);
  }
}
