package io.jobfit.store;

import com.google.common.collect.Lists;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.UnitKey;
import io.jobfit.store.ResultTable.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import scala.Tuple2;

/**
 * One executor task's access to the results and advice of some families and scripts. What it writes
 * is in the store when the call returns.
 */
public final class ResultAccess implements Closeable {
  private final Table results;
  private final Table recommendations;

  public ResultAccess(Connection connection) throws IOException {
    results = connection.getTable(Schema.RESULTS.table());
    recommendations = connection.getTable(Schema.RECOMMENDATIONS.table());
  }

  /** Of a kind with one row for each unit, the rows that exist. */
  public <T> Map<UnitKey, T> find(Kind<T> kind, List<UnitKey> units) throws IOException {
    Result[] rows = results.get(units.stream().map(unit -> new Get(kind.prefix(unit))).toList());
    Map<UnitKey, T> found = new HashMap<>();
    for (int i = 0; i < rows.length; i++) {
      if (!rows[i].isEmpty()) {
        found.put(units.get(i), kind.codec().get().decode(rows[i].value()));
      }
    }
    return found;
  }

  /** All rows of these units. */
  public <T> List<T> all(Kind<T> kind, List<UnitKey> units) throws IOException {
    return under(results, units.stream().map(kind::prefix).toList()).stream()
        .map(row -> kind.codec().get().decode(row.value()))
        .toList();
  }

  public <T> void save(Kind<T> kind, List<T> rows) throws Exception {
    replace(kind, List.of(), rows);
  }

  /** Stores the rows, and deletes any others that these units have. */
  public <T> void replace(Kind<T> kind, List<UnitKey> units, List<T> rows) throws Exception {
    Map<byte[], Mutation> changes = new TreeMap<>(Bytes.BYTES_COMPARATOR);
    for (Result stored : under(results, units.stream().map(kind::prefix).toList())) {
      changes.put(stored.getRow(), new Delete(stored.getRow()));
    }
    for (T row : rows) {
      Put put = kind.put(row);
      changes.put(put.getRow(), put);
    }
    Mutations.send(results, List.copyOf(changes.values()));
  }

  /** What each of these units has been advised. */
  public Map<UnitKey, AdviceHistory> past(List<UnitKey> units) throws IOException {
    Map<UnitKey, AdviceHistory> past = new HashMap<>();
    for (Result row :
        under(recommendations, units.stream().map(RecommendationTable::unitRow).toList())) {
      Tuple2<Tuple2<String, String>, AdviceHistory> its = RecommendationTable.pastOf(row);
      past.merge(new UnitKey(its._1()._1(), its._1()._2()), its._2(), AdviceHistory::plus);
    }
    return past;
  }

  /** Makes these the current answers, and stores their outcomes. */
  public void advise(List<Review> reviews) throws IOException {
    RecommendationTable.save(reviews, recommendations);
  }

  /** Leaves these units without a current answer. */
  public void withhold(List<UnitKey> units) throws IOException {
    Mutations.send(
        recommendations,
        units.stream().map(unit -> new Delete(RecommendationTable.unitRow(unit))).toList());
  }

  private static List<Result> under(Table table, List<byte[]> prefixes) throws IOException {
    if (prefixes.isEmpty()) {
      return List.of();
    }
    try (ResultScanner rows = table.getScanner(Schema.rowsUnder(prefixes))) {
      return Lists.newArrayList(rows);
    }
  }

  @Override
  public void close() throws IOException {
    try (results) {
      recommendations.close();
    }
  }
}
