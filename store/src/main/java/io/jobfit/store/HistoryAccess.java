package io.jobfit.store;

import com.google.common.collect.Lists;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.row.SourceEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;

/**
 * One executor task's reading of rows that {@link HistoryScans} has found. Each answer is in the
 * order asked for.
 */
public final class HistoryAccess {
  private static final int ROWS_PER_CALL = 500;

  private final Connection connection;

  HistoryAccess(Connection connection) {
    this.connection = connection;
  }

  public List<RunSummary> summaries(List<HistoryKey> keys) throws IOException {
    return get(Schema.RUNS, keys, key -> RunCells.summaryOnly(run(key)), RunCells::summary);
  }

  /** Each as its codec wrote it. A run may be large, so ask for few. */
  public List<byte[]> encodedRuns(List<HistoryKey> keys) throws IOException {
    return get(Schema.RUNS, keys, key -> RunCells.bodyOnly(run(key)), RunCells::body);
  }

  public List<byte[]> encodedProfiles(List<HistoryKey> keys) throws IOException {
    return get(
        Schema.PROFILES,
        keys,
        key ->
            new Get(Keys.profile(ProfileTable.WHOLE, run(key)))
                .addColumn(Schema.DATA, Schema.VALUE),
        Result::value);
  }

  public List<SourceEntry> files(List<HistoryKey> keys) throws IOException {
    return get(
        Schema.SOURCES,
        keys,
        key -> new Get(Keys.source(key.cluster(), key.key())),
        row -> Codecs.SOURCE.decode(row.value()));
  }

  private static RunKey run(HistoryKey key) {
    return new RunKey(key.cluster(), key.key());
  }

  private <T> List<T> get(
      Schema schema,
      List<HistoryKey> keys,
      Function<HistoryKey, Get> get,
      Function<Result, T> decode)
      throws IOException {
    List<T> values = new ArrayList<>();
    try (Table table = connection.getTable(schema.table())) {
      for (List<HistoryKey> batch : Lists.partition(keys, ROWS_PER_CALL)) {
        for (Result row : table.get(batch.stream().map(get).toList())) {
          if (row.isEmpty()) {
            throw new IOException(
                "%s has left %s while it was being published."
                    .formatted(keys.get(values.size()).key(), schema.table()));
          }
          values.add(decode.apply(row));
        }
      }
    }
    return values;
  }
}
