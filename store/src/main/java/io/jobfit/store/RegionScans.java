package io.jobfit.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.spark.HBaseConnectionCache;
import org.apache.hadoop.hbase.spark.SmartConnection;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * A scan as one task for each region, on the connections that are open already. HBase's input
 * format opens a new one on the driver and in every task, which takes longer than most scans do.
 */
final class RegionScans {
  private RegionScans() {}

  /**
   * The scan's part in each region that it reaches, cut further at these keys, as a text that can
   * travel to an executor.
   */
  static List<String> split(Connection connection, Schema schema, Scan scan, List<byte[]> cuts) {
    List<String> parts = new ArrayList<>();
    try (RegionLocator regions = connection.getRegionLocator(schema.table())) {
      Set<byte[]> all = new TreeSet<>(Bytes.BYTES_COMPARATOR);
      all.addAll(cuts);
      all.addAll(Arrays.asList(regions.getStartKeys()));
      byte[][] starts = all.toArray(byte[][]::new);
      for (int i = 0; i < starts.length; i++) {
        byte[] from =
            Bytes.BYTES_COMPARATOR.compare(starts[i], scan.getStartRow()) > 0
                ? starts[i]
                : scan.getStartRow();
        boolean last = i + 1 == starts.length || !isBefore(starts[i + 1], scan.getStopRow());
        byte[] to = last ? scan.getStopRow() : starts[i + 1];
        if (isBefore(from, to)) {
          parts.add(
              TableMapReduceUtil.convertScanToString(
                  new Scan(scan).withStartRow(from).withStopRow(to).setCacheBlocks(false)));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return parts;
  }

  /** An empty key is the end of the table. */
  private static boolean isBefore(byte[] key, byte[] end) {
    return end.length == 0 || Bytes.compareTo(key, end) < 0;
  }

  /** Reads a part as the task asks for its rows, and keeps the connection until the task ends. */
  static Iterator<Result> rows(Connection connection, Schema schema, String part)
      throws IOException {
    SmartConnection held = HBaseConnectionCache.getConnection(connection.getConfiguration());
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> held.close());
    ResultScanner rows =
        held.getTable(schema.table()).getScanner(TableMapReduceUtil.convertStringToScan(part));
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.close());
    return rows.iterator();
  }
}
