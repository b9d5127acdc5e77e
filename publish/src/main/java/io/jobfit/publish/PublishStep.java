package io.jobfit.publish;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunSummary;
import io.jobfit.publish.folder.Destination;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.folder.PublishedFolder;
import io.jobfit.publish.format.TableWriter;
import io.jobfit.publish.report.ReportPage;
import io.jobfit.publish.report.ReportTables;
import io.jobfit.publish.table.AdviceChanges;
import io.jobfit.publish.table.CostTables;
import io.jobfit.publish.table.SharedTables;
import io.jobfit.store.Access;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.PublishedContent;
import io.jobfit.store.export.TableRows;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredAdvice;
import io.jobfit.store.row.StoredCluster;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Writes a new folder of tables with its snapshot, and names it as the latest once it is whole. */
public final class PublishStep {
  public static final String NAME = "publish";
  public static final String REPORT = "report.html";

  private final SparkSession spark;
  private final Store store;
  private final List<PublishedContent> more;
  private final NodeCatalogue catalogue;
  private final Teams teams;

  /** Publishes what all engines share, and whatever {@code more} adds. */
  public PublishStep(
      SparkSession spark,
      Store store,
      List<PublishedContent> more,
      NodeCatalogue catalogue,
      Teams teams) {
    this.catalogue = catalogue;
    this.teams = teams;
    this.more = more;
    this.spark = spark;
    this.store = store;
  }

  /** Publishes under {@code out}: a local folder, or one in any of Hadoop's file systems. */
  public PublishResult run(String out) throws IOException {
    return run(out, Access.OWNER, null);
  }

  /** The same, and then deletes all but so many of the folders there. Null keeps them all. */
  public PublishResult run(String out, Access access, @Nullable Integer keep) throws IOException {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Destination destination =
        Destination.of(out, spark.sparkContext().hadoopConfiguration(), access);
    Folder folder = destination.newFolder(now);
    JavaRDD<Recommendation> advice =
        store
            .recommendations(spark)
            .current()
            .map(StoredAdvice::advice)
            .persist(StorageLevel.MEMORY_AND_DISK());
    JavaRDD<RunSummary> runs =
        store.runs(spark).summaries().persist(StorageLevel.MEMORY_AND_DISK());
    JavaRDD<FamilySummary> families =
        runs.map(FamilySummary::of)
            .keyBy(FamilySummary::key)
            .reduceByKey(FamilySummary::plus)
            .values();
    JavaRDD<List<DailyUsage>> usage =
        StoredUsage.of(spark, store, runs, advice).persist(StorageLevel.MEMORY_AND_DISK());
    Accounts accounts = accounts();
    try (AdviceWriter loop = new AdviceWriter(spark, store, folder, advice);
        ParallelJobs jobs = new ParallelJobs()) {
      ParallelJobs.Started<Manifest> snapshot =
          jobs.start(
              () -> {
                SnapshotWriter.writeCosts(folder, usage, families, accounts);
                return snapshot(folder, runs, families.count(), advice, now);
              });
      ParallelJobs.Started<AdviceChanges> adviceChanges = jobs.start(loop::write);
      List<TableRows<?>> tables = new ArrayList<>();
      for (PublishedContent content : more) {
        tables.addAll(content.tables());
        content
            .snapshotFiles()
            .forEach((name, values) -> SnapshotWriter.writeSorted(folder, name, values));
      }
      tables.addAll(SharedTables.of(spark, store, runs, advice, accounts));
      tables.add(CostTables.usage(accounts).of(usage.flatMap(List::iterator)));
      tables.addAll(loop.tables());
      jobs.forEach(tables, table -> TableWriter.write(folder, table));
      PublishResult result =
          PublishResult.of(
              folder.toString(),
              snapshot.result(),
              SiteChanges.of(spark, store),
              adviceChanges.result(),
              advice,
              store.results(spark, ResultTable.DIAGNOSIS).all(),
              accounts);
      ReportPage.write(
          folder,
          now,
          result.manifest(),
          store.engines(),
          new ReportTables(
              tables,
              advice,
              runs,
              families,
              usage.flatMap(List::iterator),
              store.sources(spark).all(),
              accounts));
      new PublishedFolder(folder).listContents();
      folder.write(SnapshotFiles.MANIFEST, Codecs.MANIFEST.encode(result.manifest()));
      store.checkHeld();
      destination.nameLatest(folder, store.location());
      loop.rememberAsPublished();
      store.completed(NAME);
      destination.protect(folder);
      return keep == null ? result : result.with(destination.keepNewest(keep, folder));
    } finally {
      advice.unpersist();
      runs.unpersist();
      usage.unpersist();
    }
  }

  private Accounts accounts() throws IOException {
    Accounts accounts = Accounts.NONE.with(teams);
    for (ClusterContext cluster : store.meta().clusters().values()) {
      accounts = accounts.with(cluster.spec(), catalogue);
    }
    return accounts;
  }

  private Manifest snapshot(
      Folder folder,
      JavaRDD<RunSummary> summaries,
      long families,
      JavaRDD<Recommendation> advice,
      Instant now)
      throws IOException {
    long runs = summaries.count();
    int parts = SnapshotWriter.partsFor(runs);

    SnapshotWriter.write(
        folder, parts, store.runs(spark).encoded(), advice, store.profiles(spark).imported());
    Map<String, Instant> steps = new TreeMap<>(store.meta().completedSteps());
    steps.put(NAME, now);
    Map<String, StoredCluster> clusters = new TreeMap<>();
    store
        .meta()
        .clusters()
        .forEach((name, context) -> clusters.put(name, StoredCluster.of(context)));
    return new Manifest(
        StoreFormat.VERSION,
        parts,
        steps,
        runs,
        families,
        tally(store.sources(spark).all().map(SourceEntry::outcome)),
        tally(advice.map(Recommendation::verdict)),
        clusters);
  }

  /**
   * Not {@code countByValue}: its shuffle goes by hash, and an enum's differs between executors.
   */
  public static <E> Map<E, Long> tally(JavaRDD<E> constants) {
    return constants.aggregate(
        new HashMap<E, Long>(),
        (counts, constant) -> {
          counts.merge(constant, 1L, Long::sum);
          return counts;
        },
        (counts, more) -> {
          more.forEach((constant, count) -> counts.merge(constant, count, Long::sum));
          return counts;
        });
  }
}
