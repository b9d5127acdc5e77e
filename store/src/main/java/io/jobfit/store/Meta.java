package io.jobfit.store;

import com.google.common.collect.Multimap;
import io.jobfit.contract.Hashes;
import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.Drift;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.store.codec.Codecs;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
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
  private static final String EDIT = "cluster-edit";
  private static final String STATS = "survey";
  private static final String CALIBRATION = "calibration";
  private static final String EPOCH = "epoch";
  private static final byte[] VERSION = Keys.texts("version");

  Optional<String> format() throws IOException {
    return text(FORMAT);
  }

  void setFormat(int version) throws IOException {
    put(FORMAT, Bytes.toBytes(Integer.toString(version)));
  }

  /**
   * The version of jobfit that worked out what is kept beside the runs. Empty while that changes.
   */
  public String version() throws IOException {
    return text(VERSION).orElse("");
  }

  void setVersion(String version) throws IOException {
    put(VERSION, Bytes.toBytes(version));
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
    Map<String, byte[]> values = new HashMap<>();
    for (ClusterContext cluster : clusters) {
      cluster
          .stats()
          .forEach(
              (engine, stats) ->
                  values.put(cluster.spec().name() + "\0" + engine, stats.encoded().bytes()));
    }
    replace(STATS, values);
  }

  /**
   * Stores each cluster's calibrations, by its name, and then forgets all earlier ones.
   *
   * @param bases what those that are new rest on, by cluster and engine
   */
  public void replaceCalibrations(
      Multimap<String, Calibration> byCluster, Map<List<String>, String> bases) throws IOException {
    Map<String, byte[]> values = new HashMap<>();
    for (Map.Entry<String, Calibration> one : byCluster.entries()) {
      values.put(
          one.getKey() + "\0" + one.getValue().executionEngine(),
          Codecs.CALIBRATION.encode(one.getValue()));
    }
    replace(CALIBRATION, values);
    for (Map.Entry<List<String>, String> basis : bases.entrySet()) {
      put(basisRow(basis.getKey().get(0), basis.getKey().get(1)), Bytes.toBytes(basis.getValue()));
    }
  }

  /** Whether a calibration is stored that rests on this. */
  public boolean isCalibratedOn(String cluster, String engine, String basis) throws IOException {
    return under(CALIBRATION).containsKey(cluster + "\0" + engine)
        && text(basisRow(cluster, engine)).equals(Optional.of(basis));
  }

  private static byte[] basisRow(String cluster, String engine) {
    return Keys.texts(EPOCH, cluster, engine, "calibrated-on");
  }

  private void replace(String kind, Map<String, byte[]> values) throws IOException {
    for (Map.Entry<String, byte[]> value : values.entrySet()) {
      put(Keys.texts(kind, value.getKey()), value.getValue());
    }
    for (String key : under(kind).keySet()) {
      if (!values.containsKey(key)) {
        delete(Keys.texts(kind, key));
      }
    }
  }

  /**
   * Names the epoch that these statistics belong to. A new one begins once they have moved too far
   * from those that the last began with.
   */
  public String epochOf(String cluster, ClusterStats now, Drift drift) throws IOException {
    return epochOf(
        Keys.texts(EPOCH, cluster, now.executionEngine()),
        now.encoded().bytes(),
        began -> drift.isNone() || now.hasMovedFrom(engines.decodeClusterStats(began), drift));
  }

  /** The same for the widths of an engine's intervals. */
  public String epochOf(String cluster, Calibration now, Drift drift) throws IOException {
    return epochOf(
        Keys.texts(EPOCH, cluster, now.executionEngine(), CALIBRATION),
        Codecs.CALIBRATION.encode(now),
        began ->
            drift.isNone()
                || now.scale().hasMovedFrom(Codecs.CALIBRATION.decode(began).scale(), drift));
  }

  private String epochOf(byte[] row, byte[] now, Predicate<byte[]> hasMovedFrom)
      throws IOException {
    byte[] began;
    try (Table table = connection.getTable(Schema.META.table())) {
      began = table.get(new Get(row)).value();
    }
    if (began == null || hasMovedFrom.test(began)) {
      began = now;
      put(row, began);
    }
    return Hashes.of(Base64.getEncoder().encodeToString(began));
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
    under(CALIBRATION)
        .forEach(
            (key, bytes) ->
                clusters.computeIfPresent(
                    key.split("\0", -1)[0],
                    (name, cluster) -> cluster.with(Codecs.CALIBRATION.decode(bytes))));
    return clusters;
  }

  /** Forgets a cluster's file and its statistics. */
  void forget(String cluster) throws IOException {
    for (String kind : List.of(STATS, CALIBRATION, EPOCH)) {
      for (String key : under(kind).keySet()) {
        if (key.startsWith(cluster + "\0")) {
          delete(Keys.texts(kind, key));
        }
      }
    }
    delete(Keys.texts(SPEC, cluster));
  }

  /** The new name is empty for a cluster that is being removed. */
  void beginEdit(String cluster, String newName) throws IOException {
    put(Keys.texts(EDIT, cluster), Bytes.toBytes(newName));
  }

  Map<String, String> unfinishedEdits() throws IOException {
    Map<String, String> edits = new TreeMap<>();
    under(EDIT).forEach((cluster, newName) -> edits.put(cluster, Bytes.toString(newName)));
    return edits;
  }

  void endEdit(String cluster) throws IOException {
    delete(Keys.texts(EDIT, cluster));
  }

  private void delete(byte[] row) throws IOException {
    try (Table table = connection.getTable(Schema.META.table())) {
      table.delete(new Delete(row));
    }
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
