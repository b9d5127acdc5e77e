package io.jobfit.store;

import com.google.common.collect.Lists;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.row.StoredRun;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;

/** One executor task's access to runs. Saves are sent in batches, and lookups see them at once. */
public final class RunAccess implements Closeable {
  private static final long BATCH_BYTES = 2 << 20;
  private static final int RUNS_PER_CALL = 20;

  private final Table runs;
  private final Engines engines;
  private final Map<RunKey, Pending> pending = new LinkedHashMap<>();
  private long pendingBytes;

  private record Pending(RunSummary summary, Put put) {}

  public RunAccess(Connection connection, Engines engines) throws IOException {
    runs = connection.getTable(Schema.RUNS.table());
    this.engines = engines;
  }

  public Optional<RunSummary> head(RunKey key) throws IOException {
    Pending unsent = pending.get(key);
    if (unsent != null) {
      return Optional.of(unsent.summary());
    }
    Result row = runs.get(RunCells.summaryOnly(key));
    return row.isEmpty() ? Optional.empty() : Optional.of(RunCells.summary(row));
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
    for (List<RunKey> batch : Lists.partition(keys, RUNS_PER_CALL)) {
      for (Result row : runs.get(batch.stream().map(key -> new Get(Keys.run(key))).toList())) {
        if (!row.isEmpty()) {
          found.add(RunCells.run(row, engines));
        }
      }
    }
    return found;
  }

  /** The runs themselves, in the order of their summaries. */
  public List<JobRun> load(List<RunSummary> summaries) throws IOException {
    return findAll(summaries.stream().map(RunSummary::key).toList()).stream()
        .map(StoredRun::run)
        .toList();
  }

  /** Stores the run in place of any with its key. Only one task at a time may save a given key. */
  public void save(StoredRun run) throws IOException {
    RunSummary summary = engines.summarize(run.run(), run.path());
    Put put = RunCells.put(summary, engines.encode(run.run()));
    pending.put(summary.key(), new Pending(summary, put));
    pendingBytes += put.heapSize();
    if (pendingBytes >= BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    runs.put(pending.values().stream().map(Pending::put).toList());
    pending.clear();
    pendingBytes = 0;
  }

  @Override
  public void close() throws IOException {
    try (runs) {
      flush();
    }
  }
}
