package io.jobfit.store;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.text.Spelling;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;

/**
 * Renames and removes clusters. An edit is noted before it starts, and each of its steps can be
 * repeated, so that the next batch run can finish one that was cut short.
 */
public record ClusterEdits(SparkTables tables, Meta meta) {
  /**
   * Moves all that cannot be worked out again. The next night works out the rest.
   *
   * @return how many runs it has
   */
  public long rename(String cluster, String name) throws IOException {
    Map<String, Long> runs = requireStored(cluster);
    if (runs.containsKey(name)) {
      throw new BadInputException(
          "The store has a cluster called \"%s\" already. Choose another name, or remove that one."
              .formatted(name));
    }
    meta.beginEdit(cluster, name);
    finish();
    return runs.getOrDefault(cluster, 0L);
  }

  /** Returns how many runs it had. */
  public long remove(String cluster) throws IOException {
    Map<String, Long> runs = requireStored(cluster);
    meta.beginEdit(cluster, "");
    finish();
    return runs.getOrDefault(cluster, 0L);
  }

  /** Does whatever edit is noted. */
  public void finish() throws IOException {
    for (Map.Entry<String, String> edit : meta.unfinishedEdits().entrySet()) {
      if (!edit.getValue().isEmpty()) {
        copy(edit.getKey(), edit.getValue());
      }
      delete(edit.getKey());
      meta.endEdit(edit.getKey());
    }
  }

  /** Every cluster, with its number of runs. */
  private Map<String, Long> requireStored(String cluster) throws IOException {
    Map<String, Long> runs = new TreeMap<>(new RunTable(tables).countByCluster());
    meta.clusters().keySet().forEach(name -> runs.putIfAbsent(name, 0L));
    if (!runs.containsKey(cluster)) {
      throw new BadInputException(
          "The store has no cluster called \"%s\". %s"
              .formatted(
                  cluster,
                  runs.isEmpty() ? "It is empty." : Spelling.hint(cluster, runs.keySet())));
    }
    return runs;
  }

  private void copy(String from, String to) throws IOException {
    Engines engines = tables.engines();
    ClusterContext known = meta.clusters().get(from);
    if (known != null) {
      meta.declare(known.spec().named(to));
    }
    // A run takes in its imported profile as it is saved.
    ProfileTable profiles = new ProfileTable(tables);
    profiles.saveImported(
        profiles
            .imported()
            .filter(one -> one.run().cluster().equals(from))
            .map(one -> engines.withCluster(one, to)));
    RunTable runs = new RunTable(tables);
    runs.flatMap(
            runsOf(from),
            (summary, access) -> {
              StoredRun stored = access.find(summary.key()).orElseThrow();
              access.save(
                  new StoredRun(
                      engines.of(stored.run()).withCluster(stored.run(), to), stored.path()));
              return List.of();
            })
        .count();
    SourceTable ledger = new SourceTable(tables);
    ledger.save(
        ledger.all().filter(entry -> entry.cluster().equals(from)).map(entry -> entry.in(to)));
    new RecommendationTable(tables).copy(from, to);
    copy(ResultTable.DELETED_RUNS, from, run -> run.withoutDetailIn(to));
    copy(ResultTable.PAST_SITE_DEFAULTS, from, advice -> advice.in(to));
    copy(ResultTable.PUBLISHED, from, advice -> advice.rekeyed(to, advice.unitKey()));
  }

  private <T> void copy(ResultTable.Kind<T> kind, String from, Function<T, T> moved) {
    ResultTable<T> results = new ResultTable<>(tables, kind);
    results.save(results.of(from).map(moved));
  }

  private void delete(String cluster) throws IOException {
    new RunTable(tables).delete(runsOf(cluster));
    tables.mutate(
        Schema.PROFILES,
        new ProfileTable(tables)
            .imported()
            .map(EncodedProfile::run)
            .filter(run -> run.cluster().equals(cluster))
            .flatMap(run -> ProfileTable.forgetting(run).iterator()));
    tables.mutate(
        Schema.SOURCES,
        new SourceTable(tables)
            .all()
            .filter(entry -> entry.cluster().equals(cluster))
            .map(entry -> new Delete(Keys.source(cluster, entry.file().path()))));
    deleteRowsOf(cluster, Schema.RECOMMENDATIONS);
    deleteRowsOf(cluster, Schema.RESULTS);
    // Other clusters' jobs may have been matched to its runs.
    ResultTable.forgetMemos(tables);
    meta.forget(cluster);
  }

  /**
   * In these tables a key's second text is the cluster, but for a sizing, which has its query's
   * name.
   */
  private void deleteRowsOf(String cluster, Schema table) {
    byte[] sizing = Keys.texts(ResultTable.SIZINGS.name(), cluster);
    tables.mutate(
        table,
        tables
            .scan(table, new Scan().setFilter(new KeyOnlyFilter()), Result::getRow)
            .filter(
                row ->
                    Keys.parts(row).stream().skip(1).limit(1).anyMatch(cluster::equals)
                        && !Arrays.equals(row, sizing))
            .map(Delete::new));
  }

  private JavaRDD<RunSummary> runsOf(String cluster) {
    return new RunTable(tables).summaries().filter(run -> run.cluster().equals(cluster));
  }
}
