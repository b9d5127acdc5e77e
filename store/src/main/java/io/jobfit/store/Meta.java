package io.jobfit.store;

import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.engine.Engines;
import io.jobfit.store.codec.Codecs;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** The {@code meta} table: the format, each step's last complete run, and the clusters. */
public record Meta(Connection connection, Engines engines) {
  private static final byte[] FORMAT = Keys.texts("format");
  private static final String STEP = "step";
  private static final String SPEC = "cluster";
  private static final String STATS = "survey";

  Optional<String> format() throws IOException {
    return text(FORMAT);
  }

  void setFormat(int version) throws IOException {
    put(FORMAT, Bytes.toBytes(Integer.toString(version)));
  }

  void setCompleted(String step, Instant when) throws IOException {
    put(Keys.texts(STEP, step), Bytes.toBytes(when.toString()));
  }

  /** When each step last ran to its end, by the step's name. */
  public Map<String, Instant> completedSteps() throws IOException {
    Map<String, Instant> steps = new TreeMap<>();
    under(STEP).forEach((step, when) -> steps.put(step, Instant.parse(Bytes.toString(when))));
    return steps;
  }

  /** Remembers a cluster's file, until another is given for the same name. */
  public void declare(ClusterSpec spec) throws IOException {
    put(Keys.texts(SPEC, spec.name()), Codecs.CLUSTER_SPEC.encode(spec));
  }

  /** Stores what the runs show of each cluster, and then forgets all earlier statistics. */
  public void replaceStats(Collection<ClusterContext> clusters) throws IOException {
    Set<String> stale = new HashSet<>(under(STATS).keySet());
    for (ClusterContext cluster : clusters) {
      for (ClusterStats stats : cluster.stats().values()) {
        String key = cluster.spec().name() + "\0" + stats.executionEngine();
        put(Keys.texts(STATS, key), stats.encoded().bytes());
        stale.remove(key);
      }
    }
    try (Table table = connection.getTable(Schema.META.table())) {
      for (String key : stale) {
        table.delete(new Delete(Keys.texts(STATS, key)));
      }
    }
  }

  /** Every cluster that was declared or has runs, by name. */
  public Map<String, ClusterContext> clusters() throws IOException {
    Map<String, Map<String, ClusterStats>> stats = new TreeMap<>();
    under(STATS)
        .forEach(
            (key, bytes) -> {
              ClusterStats one = engines.decodeClusterStats(bytes);
              stats
                  .computeIfAbsent(key.split("\0", -1)[0], name -> new HashMap<>())
                  .put(one.executionEngine(), one);
            });
    Map<String, ClusterContext> clusters = new TreeMap<>();
    stats.forEach(
        (name, its) -> clusters.put(name, new ClusterContext(ClusterSpec.undeclared(name), its)));
    under(SPEC)
        .forEach(
            (name, spec) ->
                clusters.put(
                    name,
                    new ClusterContext(
                        Codecs.CLUSTER_SPEC.decode(spec), stats.getOrDefault(name, Map.of()))));
    return clusters;
  }

  public void saveTunerHeader(TunerHeader header) throws IOException {
    put(Keys.texts(TunerFiles.HEADER_ROW), Bytes.toBytes(header.line()));
  }

  /** The line of the last sweep's {@link TunerHeader}. */
  public Optional<String> tunerHeader() throws IOException {
    return text(Keys.texts(TunerFiles.HEADER_ROW));
  }

  private Optional<String> text(byte[] row) throws IOException {
    try (Table table = connection.getTable(Schema.META.table())) {
      return Optional.ofNullable(table.get(new Get(row)).value()).map(Bytes::toString);
    }
  }

  private void put(byte[] row, byte[] value) throws IOException {
    try (Table table = connection.getTable(Schema.META.table())) {
      table.put(Schema.put(row, value));
    }
  }

  private Map<String, byte[]> under(String kind) throws IOException {
    byte[] prefix = Keys.texts(kind);
    Map<String, byte[]> values = new TreeMap<>();
    try (Table table = connection.getTable(Schema.META.table());
        ResultScanner rows = table.getScanner(Schema.rowsOf(kind))) {
      for (Result row : rows) {
        byte[] key = row.getRow();
        values.put(Bytes.toString(key, prefix.length, key.length - prefix.length - 1), row.value());
      }
    }
    return values;
  }
}
