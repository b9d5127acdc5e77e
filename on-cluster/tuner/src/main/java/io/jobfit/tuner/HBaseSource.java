package io.jobfit.tuner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/** The tables of an external store. Only this class needs HBase's client on the classpath. */
final class HBaseSource implements Source {
  private static final Pattern ADDRESS = Pattern.compile("hbase://([^/]+):(\\d+)(/.*?)?/*");
  private static final byte[] FAMILY = {'d'};

  private final Connection connection;

  private HBaseSource(Connection connection) {
    this.connection = connection;
  }

  /** The job's own settings may be for another HBase, so only the site's are taken. */
  static Source at(String place, Configuration job) throws IOException {
    Matcher address = ADDRESS.matcher(place);
    if (!address.matches()) {
      throw new IOException(place + " is not hbase://HOST:PORT");
    }
    Configuration conf = HBaseConfiguration.create();
    conf.set("hbase.zookeeper.quorum", address.group(1));
    conf.set("hbase.zookeeper.property.clientPort", address.group(2));
    if (address.group(3) != null && address.group(3).length() > 1) {
      conf.set("zookeeper.znode.parent", address.group(3));
    }
    conf.setInt("hbase.client.retries.number", 1);
    conf.setInt("zookeeper.recovery.retry", 0);
    conf.setLong("hbase.rpc.timeout", Options.timeoutMs(job));
    return new HBaseSource(ConnectionFactory.createConnection(conf));
  }

  @Override
  public TunerHeader header() throws IOException {
    String line = cell("meta", TunerFiles.HEADER_ROW, "v");
    if (line == null) {
      throw new IOException("no sweep has ended in this store");
    }
    return TunerHeader.of(line);
  }

  @Override
  public @Nullable TunerEntry entry(String cluster, String unitKey) throws IOException {
    String line = cell("recommendations", unitKey + "\0" + cluster, TunerFiles.ENTRY_COLUMN);
    return line == null ? null : TunerEntry.of(line);
  }

  @Override
  public List<TunerEntry> entriesOfSubmission(String cluster, String submission)
      throws IOException {
    throw new IOException("advice for Spark is read from a published folder, and not from HBase");
  }

  private @Nullable String cell(String name, String key, String column) throws IOException {
    try (Table table = connection.getTable(TableName.valueOf("jobfit", name))) {
      byte[] value =
          table
              .get(new Get((key + "\0").getBytes(UTF_8)).addColumn(FAMILY, column.getBytes(UTF_8)))
              .value();
      return value == null ? null : new String(value, UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
