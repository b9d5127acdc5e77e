package io.jobfit.store;

import com.google.common.collect.Lists;
import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hbase.client.ClientUtil;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter.RowRange;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Keeps a run from being stored twice when one night has a cluster file and another has none. */
public record ClusterNames(SparkTables tables) {
  /**
   * The cluster whose history lies under these roots: the one that it was last read as, or else the
   * default.
   *
   * @param roots as the ledger spells them
   */
  public String of(List<String> roots) {
    List<String> named =
        tables
            .scan(Schema.SOURCES, outsideTheDefault(), row -> Keys.unsalted(row.getRow()))
            .filter(key -> roots.stream().anyMatch(root -> Locations.liesUnder(key.get(1), root)))
            .map(key -> key.get(0))
            .distinct(1)
            .collect()
            .stream()
            .sorted()
            .toList();
    if (named.size() > 1) {
      throw new BadInputException(
          "This history was read as the clusters %s. Name one with --cluster."
              .formatted(String.join(" and ", named)));
    }
    return named.isEmpty() ? ClusterSpec.DEFAULT_NAME : named.get(0);
  }

  /** The keys of the named clusters' files. */
  private static Scan outsideTheDefault() {
    List<RowRange> ranges = new ArrayList<>();
    for (byte salt = 0; salt < Keys.SALTS; salt++) {
      byte[] skipped = Bytes.add(new byte[] {salt}, Keys.texts(ClusterSpec.DEFAULT_NAME));
      ranges.add(new RowRange(new byte[] {salt}, true, skipped, false));
      ranges.add(
          new RowRange(
              ClientUtil.calculateTheClosestNextRowKeyForPrefix(skipped),
              true,
              new byte[] {(byte) (salt + 1)},
              false));
    }
    return new Scan()
        .setFilter(new FilterList(new MultiRowRangeFilter(ranges), new KeyOnlyFilter()));
  }

  /**
   * Moves runs from the default cluster to a named one that has any run of the same scheduler, with
   * their files and what became of their advice. Returns whether there were any.
   */
  public boolean adoptDefaultRuns() {
    RunTable runs = new RunTable(tables);
    Map<String, String> owners =
        new HashMap<>(
            runs.summaries()
                .groupBy(RunSummary::jobId)
                .values()
                .flatMapToPair(ClusterNames::owner)
                .reduceByKey((a, b) -> a.compareTo(b) < 0 ? a : b, 1)
                .collectAsMap());
    if (owners.isEmpty()) {
      return false;
    }
    JavaRDD<RunSummary> moving =
        runs.summaries()
            .filter(summary -> ownerOf(summary.cluster(), summary.jobId(), owners) != null);
    Map<String, String> units =
        new HashMap<>(
            moving
                .mapToPair(
                    summary ->
                        new Tuple2<>(summary.unitKey(), owners.get(scheduler(summary.jobId()))))
                .reduceByKey((a, b) -> a, 1)
                .collectAsMap());
    Engines engines = tables.engines();
    runs.flatMap(moving, (summary, access) -> copy(summary, access, owners, engines)).count();
    new ResultTable<>(tables, ResultTable.SWEPT).clear();
    new RecommendationTable(tables)
        .refile(
            stored -> {
              Recommendation advice = stored.advice();
              boolean moves =
                  advice.cluster().equals(ClusterSpec.DEFAULT_NAME)
                      && units.containsKey(advice.unitKey());
              return moves
                  ? advice.rekeyed(units.getOrDefault(advice.unitKey(), ""), advice.unitKey())
                  : advice;
            });
    ResultTable<RunSummary> deleted = new ResultTable<>(tables, ResultTable.DELETED_RUNS);
    JavaRDD<RunSummary> gone =
        deleted.all().filter(run -> ownerOf(run.cluster(), run.jobId(), owners) != null);
    deleted.save(
        gone.map(
            run ->
                run.withoutDetailIn(Objects.requireNonNull(owners.get(scheduler(run.jobId()))))));
    deleted.remove(gone);
    moveFiles(owners);
    runs.delete(moving);
    return true;
  }

  /** The scheduler of a job that both the default cluster and a named one have, with that name. */
  private static Iterator<Tuple2<String, String>> owner(Iterable<RunSummary> sameId) {
    List<RunSummary> summaries = Lists.newArrayList(sameId);
    return summaries.stream()
        .filter(summary -> !summary.cluster().equals(ClusterSpec.DEFAULT_NAME))
        .filter(
            summary ->
                summaries.stream()
                    .anyMatch(
                        twin ->
                            twin.cluster().equals(ClusterSpec.DEFAULT_NAME)
                                && twin.startMs() == summary.startMs()))
        .map(summary -> new Tuple2<>(scheduler(summary.jobId()), summary.cluster()))
        .iterator();
  }

  private static List<Void> copy(
      RunSummary summary, RunAccess access, Map<String, String> owners, Engines engines)
      throws IOException {
    String cluster = Objects.requireNonNull(owners.get(scheduler(summary.jobId())));
    Optional<RunSummary> there = access.head(new RunKey(cluster, summary.jobId()));
    if (there.filter(known -> known.hasConf() || !summary.hasConf()).isEmpty()) {
      StoredRun stored = access.find(summary.key()).orElseThrow();
      access.save(
          new StoredRun(
              engines.of(stored.run()).withCluster(stored.run(), cluster), stored.path()));
    }
    return List.of();
  }

  private void moveFiles(Map<String, String> owners) {
    SourceTable ledger = new SourceTable(tables);
    JavaRDD<SourceEntry> moving = ledger.all().filter(entry -> ownerOf(entry, owners) != null);
    ledger.save(moving.map(entry -> entry.in(Objects.requireNonNull(ownerOf(entry, owners)))));
    tables.mutate(
        Schema.SOURCES,
        moving.map(entry -> new Delete(Keys.source(entry.cluster(), entry.file().path()))));
  }

  /** A configuration shows its job only in its name. */
  private static @Nullable String ownerOf(SourceEntry entry, Map<String, String> owners) {
    String path = entry.file().path();
    String job =
        entry.jobIds().isEmpty()
            ? path.replaceFirst(".*(job_\\d+_\\d+).*", "$1")
            : entry.jobIds().get(0);
    return ownerOf(entry.cluster(), job, owners);
  }

  private static @Nullable String ownerOf(
      String cluster, String jobId, Map<String, String> owners) {
    return cluster.equals(ClusterSpec.DEFAULT_NAME) ? owners.get(scheduler(jobId)) : null;
  }

  /** A job's id carries the time at which its scheduler started. */
  private static String scheduler(String jobId) {
    return jobId.substring(0, Math.max(0, jobId.lastIndexOf('_')));
  }
}
