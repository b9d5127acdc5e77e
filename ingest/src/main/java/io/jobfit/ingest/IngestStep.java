package io.jobfit.ingest;

import io.jobfit.contract.UserText;
import io.jobfit.core.Locations;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.ingest.ReadTask.Reading;
import io.jobfit.store.SourceTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.SourceEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/**
 * Reads the history that is new since the last run, and stores its runs. Every write can be
 * repeated, and the ledger is written last, so a run that is killed only leaves work to do again.
 */
public final class IngestStep {

  private static final int JOBS_PER_CALL = 50;

  private final SparkSession spark;
  private final JavaSparkContext context;
  private final Store store;
  private final List<JavaRDD<?>> kept = new ArrayList<>();

  public IngestStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    this.store = store;
  }

  /** The cluster that the history under these roots was last read as, or else the default. */
  public String clusterOf(List<String> roots) {
    return store.clusterNames(spark).of(searched(roots, FileListing.of(context)));
  }

  /** A named cluster that has read a file which still lies under these roots. */
  public Optional<String> clusterWithFilesUnder(List<String> roots) {
    FileListing listing = FileListing.of(context);
    List<String> searched = searched(roots, listing);
    return store
        .sources(spark)
        .all()
        .filter(
            entry ->
                !entry.cluster().equals(ClusterSpec.DEFAULT_NAME)
                    && searched.stream()
                        .anyMatch(root -> Locations.liesUnder(entry.file().path(), root))
                    && listing.files().exists(entry.file().path()))
        .map(SourceEntry::cluster)
        .take(1)
        .stream()
        .findFirst();
  }

  private static List<String> searched(List<String> roots, FileListing listing) {
    return roots.stream().map(listing::root).map(UserText::maskPath).toList();
  }

  /**
   * Ingests all that lies under the roots as the history of one cluster.
   *
   * @throws io.jobfit.core.BadInputException if a root does not exist
   */
  public IngestResult run(List<String> roots, String cluster) {
    FileListing listing = FileListing.of(context);
    LogReaders readers = store.engines().readers();
    SourceTable ledger = store.sources(spark);
    try (Inventory inventory =
        new Inventory(listing.under(roots, context), ledger.encoded(spark, cluster), readers)) {
      ReadTaskPlanner planner = new ReadTaskPlanner(readers);
      JavaRDD<ListedFile> files = keep(inventory.involvedFiles());
      JavaRDD<Reading> readings = read(planner.due(files), cluster, listing);
      // A file is read twice only if its name did not tell which configurations it needs.
      JavaRDD<ListedFile> misnamed =
          readings.flatMap(reading -> Stream.ofNullable(reading.misnamed()).iterator());
      if (misnamed.count() > 0) {
        inventory.involve(misnamed);
        files = keep(inventory.involvedFiles());
        readings = readings.union(read(planner.all(misnamed, files), cluster, listing));
      }
      JavaRDD<SourceEntry> entries = storeRuns(readings, cluster).union(storeProfiles(readings));
      JavaRDD<FileOutcome> outcomes = keep(outcomes(files, entries, cluster, readers));
      // Counting does all the work above, so the runs are stored before the ledger says so.
      IngestResult result =
          summarize(outcomes.map(FileOutcome::counted).union(inventory.otherFiles()));
      ledger.save(
          outcomes
              .filter(FileOutcome::fresh)
              .map(outcome -> outcome.entry().readBy(readers.version())));
      ledger.forget(cluster, searched(roots, listing), inventory.missing());
      return result.with(countRuns());
    } finally {
      kept.forEach(rdd -> rdd.unpersist(false));
      kept.clear();
    }
  }

  /** Once any that the default cluster shares with a named one have moved there. */
  private long countRuns() {
    Map<String, Long> runs = store.runs(spark).countByCluster();
    boolean adopted =
        runs.size() > 1
            && runs.containsKey(ClusterSpec.DEFAULT_NAME)
            && store.clusterNames(spark).adoptDefaultRuns();
    return adopted
        ? store.runs(spark).count()
        : runs.values().stream().mapToLong(Long::longValue).sum();
  }

  private JavaRDD<Reading> read(JavaRDD<ReadTask> tasks, String cluster, FileListing listing) {
    Engines engines = store.engines();
    return keep(tasks.map(due -> due.read(cluster, listing.files(), engines)));
  }

  /** Gives what there is to say about each file that was read. */
  private JavaRDD<SourceEntry> storeRuns(JavaRDD<Reading> readings, String cluster) {
    Engines engines = store.engines();
    JavaRDD<Iterable<ParsedRun>> jobs =
        readings
            .flatMap(reading -> reading.parsedRuns().iterator())
            .groupBy(ParsedRun::jobId, readings.getNumPartitions())
            .values();
    JavaRDD<SourceEntry> settled =
        store
            .tables(spark)
            .inBatches(
                jobs,
                JOBS_PER_CALL,
                (some, results, runs) -> ParsedRun.settle(some, cluster, runs, engines));
    return settled.union(readings.flatMap(reading -> reading.entries().iterator()));
  }

  private JavaRDD<SourceEntry> storeProfiles(JavaRDD<Reading> readings) {
    JavaRDD<ImportedProfile> imports =
        keep(readings.flatMap(reading -> Stream.ofNullable(reading.imported()).iterator()));
    if (imports.count() == 0) {
      return context.emptyRDD();
    }
    JavaPairRDD<String, ImportedProfile> byJob = imports.keyBy(one -> one.profile().run().jobId());
    JavaPairRDD<String, ImportedProfile> chosen = byJob.reduceByKey(ImportedProfile::orEarlier);
    store.profiles(spark).saveImported(chosen.values().map(ImportedProfile::profile));
    store.runs(spark).recompute(chosen.values().map(one -> one.profile().run()));
    return byJob.join(chosen).values().map(both -> both._1().entry(both._2()));
  }

  private static JavaRDD<FileOutcome> outcomes(
      JavaRDD<ListedFile> files, JavaRDD<SourceEntry> entries, String cluster, LogReaders readers) {
    int partitions = files.getNumPartitions();
    JavaPairRDD<String, SourceEntry> decided =
        entries.keyBy(entry -> entry.file().path()).reduceByKey(LedgerEntries::merge, partitions);
    return files
        .keyBy(listed -> listed.file().maskedPath())
        .leftOuterJoin(decided, partitions)
        .values()
        .map(both -> FileOutcome.of(cluster, both._1(), both._2().orNull(), readers));
  }

  private static IngestResult summarize(JavaRDD<FileOutcome.Counted> files) {
    return files
        .mapPartitions(some -> List.of(IngestResult.of(some)).iterator())
        .reduce(IngestResult::plus);
  }

  private <T> JavaRDD<T> keep(JavaRDD<T> rdd) {
    kept.add(rdd);
    return rdd.persist(StorageLevel.DISK_ONLY());
  }
}
