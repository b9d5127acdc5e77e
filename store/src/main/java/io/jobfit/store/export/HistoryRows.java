package io.jobfit.store.export;

import io.jobfit.store.HistoryAccess;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * A table that grows with the history. Only the rows near a key that has changed are read and
 * written again.
 *
 * @param rows gives the rows of some keys, in their order
 */
public record HistoryRows<T>(TableDefinition<T> table, JavaRDD<HistoryKey> keys, Loader<T> rows) {
  /** Runs on an executor. */
  public interface Loader<T> extends Serializable {
    List<T> load(List<HistoryKey> keys, HistoryAccess store) throws IOException;
  }

  public HistoryRows<T> withKeys(JavaRDD<HistoryKey> others) {
    return new HistoryRows<>(table, others, rows);
  }
}
