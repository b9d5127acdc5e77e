package io.jobfit.publish;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.publish.folder.Destination;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.folder.PublishedFolder;
import io.jobfit.publish.folder.SharedParts;
import io.jobfit.publish.format.KeptRows;
import io.jobfit.publish.format.TableWriter;
import io.jobfit.publish.format.Tasks;
import io.jobfit.publish.history.HistoryTableWriter;
import io.jobfit.publish.history.RunPackWriter;
import io.jobfit.publish.report.ReportPage;
import io.jobfit.publish.report.ReportTables;
import io.jobfit.publish.table.AdviceChanges;
import io.jobfit.publish.table.CostTables;
import io.jobfit.publish.table.SharedTables;
import io.jobfit.store.Access;
import io.jobfit.store.HistoryScans;
import io.jobfit.store.ResultTable;
import io.jobfit.store.Store;
import io.jobfit.store.StoreFormat;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.export.HistoryRows;
import io.jobfit.store.export.PublishedContent;
import io.jobfit.store.export.TableRows;
import io.jobfit.store.row.Manifest;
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
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes a new folder of tables with its snapshot, and names it as the latest once it is whole. */
public final class PublishStep {
  public static final String NAME = "publish";
  public static final String REPORT = "report.html";

  private final SparkSession spark;
  private final Store store;
  private final List<PublishedContent> more;
  private final NodeCatalogue catalogue;
  private final Teams teams;
  private final KeptRows kept = new KeptRows();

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
    SharedParts parts = destination.partsFor(folder);
    try (kept) {
      JavaRDD<Recommendation> advice =
          kept.of(Tasks.spread(store.recommendations(spark).current().map(StoredAdvice::advice)));
      JavaPairRDD<Tuple2<String, String>, AdviceHistory> past = store.recommendations(spark).past();
      AdviceWriter loop = new AdviceWriter(spark, store, folder, advice, past.values(), kept);
      try (ParallelJobs jobs = new ParallelJobs()) {
        PublishResult result = writeContents(folder, parts, now, advice, past, loop, jobs);
        parts.listIn(folder);
        new PublishedFolder(folder).listContents();
        folder.write(SnapshotFiles.MANIFEST, Codecs.MANIFEST.encode(result.manifest()));
        store.checkHeld();
        destination.nameLatest(folder, store.location());
        loop.rememberAsPublished();
        store.completed(NAME);
        destination.protect(folder);
        return keep == null ? result : result.with(destination.keepNewest(keep, folder));
      }
    }
  }

  private PublishResult writeContents(
      Folder folder,
      SharedParts parts,
      Instant now,
      JavaRDD<Recommendation> advice,
      JavaPairRDD<Tuple2<String, String>, AdviceHistory> past,
      AdviceWriter loop,
      ParallelJobs jobs)
      throws IOException {
    Accounts accounts = accounts();
    HistoryScans history = store.history(spark);
    JavaRDD<Diagnosis> diagnoses =
        kept.of(Tasks.spread(store.results(spark, ResultTable.DIAGNOSIS).all()));
    JavaRDD<EncodedHead> heads = kept.of(store.runs(spark).heads().map(EncodedHead::ofStored));
    JavaRDD<HistoryKey> runs = heads.map(EncodedHead::key);
    JavaRDD<HistoryScans.FileKey> files = kept.of(history.files());
    ParallelJobs.Started<AdviceChanges> adviceChanges = jobs.start(loop::write);

    RunPackWriter packs = new RunPackWriter(runs, parts);
    jobs.add(() -> packs.write(folder, history));
    String version = store.meta().version();
    for (HistoryRows<?> table : historyTables(runs, files)) {
      jobs.add(() -> HistoryTableWriter.write(table, version, folder, parts, history));
    }

    JavaRDD<UnitHistory> units =
        kept.of(UnitHistory.all(spark, store, heads, advice, past, packs.places(), teams));
    JavaRDD<FamilySummary> families =
        units
            .flatMap(unit -> unit.families().iterator())
            .keyBy(FamilySummary::key)
            .reduceByKey(FamilySummary::plus)
            .values();
    JavaRDD<DailyUsage> usage = units.flatMap(unit -> unit.usage().iterator());
    Manifest manifest = manifest(heads.count(), families.count(), files, advice, now);

    List<TableRows<?>> tables =
        new ArrayList<>(SharedTables.of(spark, store, diagnoses, advice, accounts));
    tables.add(CostTables.usage(accounts).of(usage));
    tables.addAll(loop.tables());
    for (PublishedContent content : more) {
      tables.addAll(content.tables());
    }
    jobs.add(() -> TableWriter.write(spark, folder, tables));
    jobs.add(
        () ->
            ReportPage.write(
                spark,
                folder,
                now,
                manifest,
                store.engines(),
                new ReportTables(
                    tables,
                    advice,
                    units.flatMap(unit -> unit.forReport().iterator()),
                    families,
                    usage,
                    ReportTables.worstFiles(files, history),
                    accounts)));
    jobs.add(() -> writeSnapshot(folder, manifest, units, families, accounts));

    PublishResult result =
        PublishResult.of(
            folder.toString(),
            manifest,
            SiteChanges.of(spark, store),
            adviceChanges.result(),
            advice,
            diagnoses,
            accounts);
    jobs.await();
    return result;
  }

  private List<HistoryRows<?>> historyTables(
      JavaRDD<HistoryKey> runs, JavaRDD<HistoryScans.FileKey> files) {
    List<HistoryRows<?>> tables =
        new ArrayList<>(SharedTables.history(runs, files.map(HistoryScans.FileKey::key)));
    for (PublishedContent content : more) {
      for (HistoryRows<?> table : content.historyTables(runs)) {
        tables.add(table.withKeys(kept.of(table.keys())));
      }
    }
    return tables;
  }

  private void writeSnapshot(
      Folder folder,
      Manifest manifest,
      JavaRDD<UnitHistory> units,
      JavaRDD<FamilySummary> families,
      Accounts accounts)
      throws IOException {
    List<JavaPairRDD<String, byte[]>> entries =
        new ArrayList<>(SnapshotWriter.entries(units, families, store.profiles(spark).imported()));
    for (PublishedContent content : more) {
      entries.add(content.snapshotIndex());
      content
          .snapshotFiles()
          .forEach((name, values) -> SnapshotWriter.writeSorted(folder, name, values));
    }
    SnapshotWriter.writeIndex(spark, folder, manifest.parts(), entries);
    SnapshotWriter.writeFile(
        folder, SnapshotFiles.ACCOUNTS, List.of(Codecs.ACCOUNTS.encode(accounts)).iterator());
  }

  private Accounts accounts() throws IOException {
    Accounts accounts = Accounts.NONE.with(teams);
    for (ClusterContext cluster : store.meta().clusters().values()) {
      accounts = accounts.with(cluster.spec(), catalogue);
    }
    return accounts;
  }

  private Manifest manifest(
      long runs,
      long families,
      JavaRDD<HistoryScans.FileKey> files,
      JavaRDD<Recommendation> advice,
      Instant now)
      throws IOException {
    Map<String, Instant> steps = new TreeMap<>(store.meta().completedSteps());
    steps.put(NAME, now);
    Map<String, StoredCluster> clusters = new TreeMap<>();
    store
        .meta()
        .clusters()
        .forEach((name, context) -> clusters.put(name, StoredCluster.of(context)));
    return new Manifest(
        StoreFormat.VERSION,
        SnapshotWriter.partsFor(families),
        steps,
        runs,
        families,
        tally(files.map(HistoryScans.FileKey::outcome)),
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
