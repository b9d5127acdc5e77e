package io.jobfit.store;

import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.Site;
import io.jobfit.store.codec.Codecs;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;

/** The {@code meta} table: the format, each step's last complete run, and the clusters. */
public final class Meta {
  private static final byte[] FORMAT = Keys.texts("format");
  private static final String STEP = "step";
  private static final String SPEC = "cluster";
  private static final String EVIDENCE = "survey";

  private final Connection connection;

  Meta(Connection connection) {
    this.connection = connection;
  }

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

  public void saveSurvey(String cluster, ClusterEvidence evidence) throws IOException {
    put(Keys.texts(EVIDENCE, cluster), Codecs.CLUSTER_EVIDENCE.encode(evidence));
  }

  /** Forgets what was seen of any other cluster, which has no runs left. */
  public void keepSurveys(Set<String> clusters) throws IOException {
    try (Table table = connection.getTable(Schema.META.table())) {
      for (String name : under(EVIDENCE).keySet()) {
        if (!clusters.contains(name)) {
          table.delete(new Delete(Keys.texts(EVIDENCE, name)));
        }
      }
    }
  }

  /** Every cluster that was declared or surveyed, by name. */
  public Map<String, Site> sites() throws IOException {
    Map<String, Site> sites = new TreeMap<>();
    under(SPEC)
        .forEach(
            (name, spec) ->
                sites.put(name, new Site(Codecs.CLUSTER_SPEC.decode(spec), ClusterEvidence.NONE)));
    under(EVIDENCE)
        .forEach(
            (name, evidence) -> {
              Site declared = sites.get(name);
              ClusterSpec spec = declared == null ? ClusterSpec.undeclared(name) : declared.spec();
              sites.put(name, new Site(spec, Codecs.CLUSTER_EVIDENCE.decode(evidence)));
            });
    return sites;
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
      table.put(new Put(row).addColumn(Schema.DATA, Schema.VALUE, value));
    }
  }

  private Map<String, byte[]> under(String kind) throws IOException {
    byte[] prefix = Keys.texts(kind);
    Map<String, byte[]> values = new TreeMap<>();
    try (Table table = connection.getTable(Schema.META.table());
        ResultScanner rows = table.getScanner(new Scan().setStartStopRowForPrefixScan(prefix))) {
      for (Result row : rows) {
        byte[] key = row.getRow();
        values.put(Bytes.toString(key, prefix.length, key.length - prefix.length - 1), row.value());
      }
    }
    return values;
  }
}
