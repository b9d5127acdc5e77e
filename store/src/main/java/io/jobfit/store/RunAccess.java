package io.jobfit.store;

import com.google.common.collect.Lists;
import io.jobfit.core.cluster.RunFacts;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.row.ValueOrProblem;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;

/** One executor task's access to runs. Saves are sent in batches, and lookups see them at once. */
public final class RunAccess implements Closeable {
  private static final long BATCH_BYTES = 1 << 20;
  private static final int RUNS_PER_CALL = 20;
  private static final int HEADS_PER_CALL = 200;

  private final Table runs;
  private final Table profiles;
  private final Engines engines;
  private final Map<RunKey, Pending> pending = new LinkedHashMap<>();
  private long pendingBytes;

  private record Pending(RunSummary summary, JobRun run, Encoded encoded) {}

  public RunAccess(Connection connection, Engines engines) throws IOException {
    runs = connection.getTable(Schema.RUNS.table());
    profiles = connection.getTable(Schema.PROFILES.table());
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

  /** Those of these runs that are stored. */
  public Set<RunKey> stored(List<RunKey> keys) throws IOException {
    return get(keys, RunCells::summaryOnly, HEADS_PER_CALL, row -> Keys.runOf(row.getRow()))
        .stream()
        .collect(Collectors.toSet());
  }

  public Optional<StoredRun> find(RunKey key) throws IOException {
    return findAll(List.of(key)).stream().findFirst();
  }

  /** Those of these runs that are stored, in the order asked for. */
  public List<StoredRun> findAll(List<RunKey> keys) throws IOException {
    return get(
        keys, key -> new Get(Keys.run(key)), RUNS_PER_CALL, row -> RunCells.run(row, engines));
  }

  /** The runs themselves, in the order of their summaries. */
  public List<JobRun> load(List<RunSummary> summaries) throws IOException {
    return get(
        summaries.stream().map(RunSummary::key).toList(),
        RunCells::bodyOnly,
        RUNS_PER_CALL,
        row -> engines.decodeRun(RunCells.body(row)));
  }

  /** The facts of these runs of one engine together. Empty if none is stored. */
  public Optional<RunFacts> facts(List<RunKey> keys) throws IOException {
    Codec<RunFacts> codec = RunFacts.codec(engines);
    List<RunFacts> batches = new ArrayList<>();
    for (List<RunKey> batch : Lists.partition(keys, HEADS_PER_CALL)) {
      get(batch, RunCells::factsOnly, HEADS_PER_CALL, row -> codec.decode(row.value())).stream()
          .reduce(RunFacts::plus)
          .ifPresent(batches::add);
    }
    return batches.stream().reduce(RunFacts::plus);
  }

  private <T> List<T> get(
      List<RunKey> keys, Function<RunKey, Get> get, int perCall, Function<Result, T> decode)
      throws IOException {
    if (keys.stream().anyMatch(pending::containsKey)) {
      flush();
    }
    List<T> found = new ArrayList<>();
    for (List<RunKey> batch : Lists.partition(keys, perCall)) {
      for (Result row : runs.get(batch.stream().map(get).toList())) {
        if (!row.isEmpty()) {
          found.add(decode.apply(row));
        }
      }
    }
    return found;
  }

  /**
   * Stores the run in place of any with its key, with all that follows from it alone: its summary,
   * facts and profile. Only one task at a time may save a given key.
   */
  public void save(StoredRun run) throws IOException {
    save(run, engines.encode(run.run()));
  }

  /** The same for a run that its codec has encoded already. */
  public void save(StoredRun run, byte[] encoded) throws IOException {
    RunSummary summary = engines.summarize(run.run(), run.path());
    pending.put(summary.key(), new Pending(summary, run.run(), new Encoded(encoded)));
    pendingBytes += encoded.length;
    if (pendingBytes >= BATCH_BYTES) {
      flush();
    }
  }

  /** A run goes after its profile, since its digest stands for both. */
  private void flush() throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    Iterator<Result> imported =
        List.of(profiles.get(pending.keySet().stream().map(ProfileTable::getImported).toList()))
            .iterator();
    List<Mutation> profileRows = new ArrayList<>();
    List<Put> runRows = new ArrayList<>();
    for (Pending one : pending.values()) {
      JobRun run = one.run();
      RunKey key = RunKey.of(run);
      Engine<JobRun> engine = engines.of(run);
      Optional<Encoded> file = Optional.ofNullable(imported.next().value()).map(Encoded::new);
      ValueOrProblem<Engine.Examined> made =
          ValueOrProblem.of(
              key, "profile " + run.jobId(), () -> Optional.of(engine.examine(run, file)));
      Optional<Engine.Examined> examined = Optional.ofNullable(made.value());
      RunFacts facts =
          new RunFacts(
              engine.name(),
              examined.map(Engine.Examined::stats).orElse(null),
              run.purpose() == RunPurpose.PRODUCTION ? engine.siteDefaults().inherited(run) : null,
              made.problems());
      Optional<Encoded> profile = examined.map(Engine.Examined::profile).orElse(file);
      profileRows.add(ProfileTable.replacing(key, profile));
      runRows.add(
          RunCells.put(
              one.summary(),
              one.encoded().bytes(),
              RunFacts.codec(engines).encode(facts),
              profile));
    }
    Mutations.send(profiles, profileRows);
    runs.put(runRows);
    pending.clear();
    pendingBytes = 0;
  }

  @Override
  public void close() throws IOException {
    try (runs;
        profiles) {
      flush();
    }
  }
}
