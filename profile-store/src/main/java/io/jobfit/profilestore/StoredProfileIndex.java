package io.jobfit.profilestore;

import com.google.common.collect.Lists;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.store.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;

/** A matcher's view of the {@code profiles} table. */
public final class StoredProfileIndex implements ProfileIndex, Closeable {
  private static final int PROFILES_PER_CALL = 500;

  private final Table table;
  private long rowsRead;

  StoredProfileIndex(Connection connection) throws IOException {
    this.table = connection.getTable(Schema.PROFILES.table());
  }

  @Override
  public List<Features> dataflows() {
    return scan(Schema.rowsOf(FeatureRows.DYNAMIC), FeatureRows::dataflow);
  }

  @Override
  public List<Features> completed(List<Features> profiles) {
    List<Features> completed = new ArrayList<>();
    for (List<Features> batch : Lists.partition(profiles, PROFILES_PER_CALL)) {
      Result[] names = get(batch.stream().map(one -> FeatureRows.key(FeatureRows.STATIC, one)));
      Result[] costs = get(batch.stream().map(one -> FeatureRows.key(FeatureRows.COST, one)));
      for (int i = 0; i < batch.size(); i++) {
        completed.add(FeatureRows.completed(batch.get(i), names[i], costs[i]));
      }
    }
    return completed;
  }

  @Override
  public List<Features> on(List<FeatureIndex.Span> spans) {
    List<RowRange> ranges =
        MultiRowRangeFilter.sortAndMerge(
            spans.stream()
                .map(
                    span ->
                        new RowRange(
                            FeatureRows.bucketKey(span.bucket(), span.from()),
                            true,
                            FeatureRows.bucketKey(span.bucket(), span.to() + 1),
                            false))
                .collect(Collectors.toCollection(ArrayList::new)));
    Scan scan =
        new Scan()
            .withStartRow(ranges.get(0).getStartRow())
            .withStopRow(ranges.get(ranges.size() - 1).getStopRow())
            .setFilter(new MultiRowRangeFilter(ranges));
    return scan(scan, row -> MapReduceCodecs.FEATURES.decode(row.value()));
  }

  @Override
  public Ranges ranges() {
    return FeatureRows.ranges(get(Stream.of(FeatureRows.RANGES))[0]);
  }

  /** How many rows HBase has sent so far. */
  public long rowsRead() {
    return rowsRead;
  }

  private List<Features> scan(Scan scan, Function<Result, Features> decode) {
    List<Features> profiles = new ArrayList<>();
    try (ResultScanner rows = table.getScanner(scan)) {
      rows.forEach(row -> profiles.add(decode.apply(row)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rowsRead += profiles.size();
    return profiles;
  }

  private Result[] get(Stream<byte[]> keys) {
    try {
      Result[] rows = table.get(keys.map(Get::new).toList());
      rowsRead += rows.length;
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
