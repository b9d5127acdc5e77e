package io.jobfit.store;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Table;

/** Puts and deletes that an executor task sends itself. */
final class Mutations {
  private Mutations() {}

  /** In no particular order. All are stored when it returns. */
  static void send(Table table, List<? extends Mutation> mutations) throws IOException {
    try {
      table.batch(mutations, new Object[mutations.size()]);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted while writing to " + table.getName(), e);
    }
  }
}
