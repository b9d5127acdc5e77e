package io.jobfit.core.cluster;

import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a cluster's description from YAML. */
public final class ClusterFile {
  private static final List<String> KEYS =
      List.of(
          "name",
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

  public static ClusterSpec read(Path path) {
    YamlValue file = YamlValue.read(path);
    Map<String, YamlValue> fields = file.fields(KEYS);
    if (fields.isEmpty()) {
      throw file.error("the file describes no cluster. Give at least \"nodes\" or \"name\".");
    }
    YamlValue name = fields.get("name");
    if (name != null && !name.text().matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,99}")) {
      throw name.error(
          "a cluster's name takes up to 100 letters, digits, spaces, '.', '_' or '-'.");
    }
    YamlValue nodeType = fields.get("node_type");
    return new ClusterSpec(
        name == null
            ? ClusterSpec.DEFAULT_NAME
            : Normalizer.normalize(name.text(), Normalizer.Form.NFC),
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
