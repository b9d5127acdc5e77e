package io.jobfit.store;

import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.RunKey;
import io.jobfit.store.row.StoredRun;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;

/** One executor task's access to runs. Saves are sent in batches, and lookups see them at once. */
public final class RunAccess implements Closeable {
  private static final long BATCH_BYTES = 2 << 20;
  private static final int RUNS_PER_CALL = 20;

  private final Table runs;
  private final Table families;
  private final Map<RunKey, Pending> pending = new LinkedHashMap<>();
  private long pendingBytes;

  private record Pending(RunHead head, Put put) {}

  RunAccess(Connection connection) throws IOException {
    runs = connection.getTable(Schema.RUNS.table());
    families = connection.getTable(Schema.FAMILIES.table());
  }

  public Optional<RunHead> head(RunKey key) throws IOException {
    Pending unsent = pending.get(key);
    if (unsent != null) {
      return Optional.of(unsent.head());
    }
    Result row = runs.get(headOnly(key));
    return row.isEmpty() ? Optional.empty() : Optional.of(RunCells.head(row));
  }

  public Optional<StoredRun> find(RunKey key) throws IOException {
    return findAll(List.of(key)).stream().findFirst();
  }

  /** Those of these runs that are stored, in the order asked for. */
  public List<StoredRun> findAll(List<RunKey> keys) throws IOException {
    if (keys.stream().anyMatch(pending::containsKey)) {
      flush();
    }
    List<StoredRun> found = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += RUNS_PER_CALL) {
      List<RunKey> batch = keys.subList(from, Math.min(keys.size(), from + RUNS_PER_CALL));
      for (Result row : runs.get(batch.stream().map(key -> new Get(Keys.run(key))).toList())) {
        if (!row.isEmpty()) {
          found.add(RunCells.run(row));
        }
      }
    }
    return found;
  }

  /** Stores the run in place of any with its key. Only one task at a time may save a given key. */
  public void save(StoredRun run) throws IOException {
    Put put = RunCells.put(run);
    pending.put(RunKey.of(run.run()), new Pending(run.head(), put));
    pendingBytes += put.heapSize();
    if (pendingBytes >= BATCH_BYTES) {
      flush();
    }
  }

  /** The run itself is written last: until then it still names the index row that has to go. */
  private void flush() throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    List<Pending> batch = List.copyOf(pending.values());
    Result[] before = runs.get(pending.keySet().stream().map(RunAccess::headOnly).toList());
    List<Delete> stale = new ArrayList<>();
    List<Put> fresh = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      RunHead head = batch.get(i).head();
      byte[] row = Keys.family(head);
      fresh.add(new Put(row).addColumn(Schema.DATA, Schema.VALUE, Codecs.RUN_HEAD.encode(head)));
      byte[] oldRow = before[i].isEmpty() ? row : Keys.family(RunCells.head(before[i]));
      if (!Arrays.equals(oldRow, row)) {
        stale.add(new Delete(oldRow));
      }
    }
    families.delete(stale);
    families.put(fresh);
    runs.put(batch.stream().map(Pending::put).toList());
    pending.clear();
    pendingBytes = 0;
  }

  private static Get headOnly(RunKey key) {
    return new Get(Keys.run(key)).addFamily(Schema.DATA);
  }

  @Override
  public void close() throws IOException {
    try (runs;
        families) {
      flush();
    }
  }
}
