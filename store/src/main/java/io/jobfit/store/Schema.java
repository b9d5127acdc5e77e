package io.jobfit.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ClientUtil;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** The tables that are in use. One that a store lacks is created when the store is opened. */
public enum Schema {
  META,
  SOURCES,
  RUNS,
  PROFILES,
  CODE,
  MODELS,
  RESULTS,
  RECOMMENDATIONS;

  static final String NAMESPACE = "jobfit";

  /** The column family that every table has. */
  @SuppressWarnings("MutablePublicArray") // HBase takes names as arrays.
  public static final byte[] DATA = {'d'};

  /** The column family of whole runs, apart so that a scan of their summaries skips it. */
  static final byte[] BODY = {'b'};

  /** The column of a row that holds one value. */
  @SuppressWarnings("MutablePublicArray") // HBase takes names as arrays.
  public static final byte[] VALUE = {'v'};

  private static final byte[][] UNSPLIT = {};

  public TableName table() {
    return TableName.valueOf(NAMESPACE, name().toLowerCase(Locale.ROOT));
  }

  /** Stores a row that holds one value. */
  public static Put put(byte[] row, byte[] value) {
    return new Put(row).addColumn(DATA, VALUE, value);
  }

  /** Reads the rows whose keys begin with this text. */
  public static Scan rowsOf(String kind) {
    return new Scan().setStartStopRowForPrefixScan(Keys.texts(kind));
  }

  /** Reads the rows whose keys begin with any of these, of which there is at least one. */
  static Scan rowsUnder(List<byte[]> prefixes) {
    List<byte[]> sorted = prefixes.stream().sorted(Bytes.BYTES_COMPARATOR).toList();
    return new Scan()
        .withStartRow(sorted.get(0))
        .withStopRow(
            ClientUtil.calculateTheClosestNextRowKeyForPrefix(sorted.get(sorted.size() - 1)))
        .setFilter(new MultiRowRangeFilter(sorted.toArray(byte[][]::new)));
  }

  /** Each region slows the start of an embedded server, which has no load to spread anyway. */
  private byte[][] splits(boolean embedded) {
    return switch (this) {
      case RUNS, SOURCES -> Keys.saltSplits(embedded ? 4 : Keys.SALTS);

      case RECOMMENDATIONS -> embedded ? UNSPLIT : Keys.familySplits();
      case PROFILES -> embedded ? UNSPLIT : profileSplits();
      case RESULTS ->
          embedded
              ? UNSPLIT
              : new byte[][] {
                Keys.texts("checkup"), Keys.texts("exception"), Keys.texts("published")
              };
      case META, CODE, MODELS -> UNSPLIT;
    };
  }

  /**
   * A region for each type of feature, and four for the whole profiles, of which every run has one.
   */
  private static byte[][] profileSplits() {
    return Stream.of(
            Stream.of("dynamic", "features", "index", "static", ProfileTable.WHOLE)
                .map(Keys::texts),
            ProfileTable.quarters().stream())
        .flatMap(keys -> keys)
        .toArray(byte[][]::new);
  }

  private TableDescriptor descriptor() {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(table());
    table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(DATA));
    if (this == RUNS) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(BODY));
    }
    return table.build();
  }

  static void createMissing(Admin admin, List<Schema> wanted, boolean embedded) throws IOException {
    if (!Arrays.asList(admin.listNamespaces()).contains(NAMESPACE)) {
      admin.createNamespace(NamespaceDescriptor.create(NAMESPACE).build());
    }
    List<TableName> present = Arrays.asList(admin.listTableNamesByNamespace(NAMESPACE));
    List<Future<Void>> creations = new ArrayList<>();
    for (Schema schema : wanted) {
      if (!present.contains(schema.table())) {
        byte[][] splits = schema.splits(embedded);
        creations.add(
            splits.length == 0
                ? admin.createTableAsync(schema.descriptor())
                : admin.createTableAsync(schema.descriptor(), splits));
      }
    }
    try {
      for (Future<Void> creation : creations) {
        creation.get();
      }
    } catch (ExecutionException e) {
      throw new IOException("HBase could not create jobfit's tables: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted while creating tables", e);
    }
  }
}
