package io.jobfit.ingest;

import io.jobfit.contract.UserText;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.ingest.FileOutcome.Tally;
import io.jobfit.ingest.ReadTask.Reading;
import io.jobfit.store.Store;
import io.jobfit.store.row.SourceEntry;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
  private static final int FILES_PER_PARTITION = 2000;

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
    try {
      JavaRDD<ListedFile> files = withLedger(listing.under(roots, context), cluster);
      JavaRDD<Reading> readings = read(files, cluster, listing);
      JavaRDD<SourceEntry> entries = storeRuns(readings).union(storeProfiles(readings));
      JavaRDD<FileOutcome> outcomes = keep(outcomes(files, entries, cluster, readers));
      // Counting does all the work above, so the runs are stored before the ledger says so.
      IngestResult result = summarize(outcomes);
      store
          .sources(spark)
          .save(
              outcomes
                  .filter(FileOutcome::fresh)
                  .map(outcome -> outcome.entry().readBy(readers.version())));

      store
          .sources(spark)
          .forgetMissing(
              cluster, searched(roots, listing), files.map(one -> one.file().maskedPath()));
      boolean adopted = store.clusterNames(spark).adoptDefaultRuns();
      return adopted ? result.with(store.runs(spark).count()) : result;
    } finally {
      kept.forEach(rdd -> rdd.unpersist(false));
      kept.clear();
    }
  }

  private JavaRDD<ListedFile> withLedger(JavaRDD<SourceFile> listing, String cluster) {
    LogReaders readers = store.engines().readers();
    long count = keep(listing).count();
    int partitions = (int) Math.max(context.defaultParallelism(), count / FILES_PER_PARTITION);
    JavaPairRDD<String, SourceFile> files =
        listing
            .keyBy(SourceFile::path)
            .reduceByKey((first, again) -> first, partitions)
            .values()
            .keyBy(SourceFile::maskedPath);
    JavaPairRDD<String, SourceEntry> ledger =
        store
            .sources(spark)
            .find(cluster, files.keys().distinct(partitions))
            .keyBy(entry -> entry.file().path());
    return keep(
        files
            .leftOuterJoin(ledger, partitions)
            .values()
            .map(both -> ListedFile.of(both._1(), both._2().orNull(), readers)));
  }

  /** A file is read twice only if its name did not tell which configurations it needs. */
  private JavaRDD<Reading> read(JavaRDD<ListedFile> files, String cluster, FileListing listing) {
    Engines engines = store.engines();
    ReadTaskPlanner assignments = new ReadTaskPlanner(engines.readers());
    JavaRDD<Reading> first =
        keep(assignments.due(files).map(due -> due.read(cluster, listing.files(), engines)));
    JavaRDD<ListedFile> misnamed =
        first.flatMap(reading -> Stream.ofNullable(reading.misnamed()).iterator());
    if (misnamed.count() == 0) {
      return first;
    }
    return first.union(
        keep(
            assignments
                .all(misnamed, files)
                .map(due -> due.read(cluster, listing.files(), engines))));
  }

  /** Gives what there is to say about each file that was read. */
  private JavaRDD<SourceEntry> storeRuns(JavaRDD<Reading> readings) {
    Engines engines = store.engines();
    JavaRDD<Iterable<ParsedRun>> jobs =
        readings
            .flatMap(reading -> reading.parsedRuns().iterator())
            .groupBy(ParsedRun::jobId, readings.getNumPartitions())
            .values();
    JavaRDD<SourceEntry> settled =
        store.runs(spark).flatMap(jobs, (job, runs) -> ParsedRun.settle(job, runs, engines));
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

  private IngestResult summarize(JavaRDD<FileOutcome> outcomes) {
    // By name, since an enum's hash code differs from one JVM to the next.
    Map<String, Long> counts = outcomes.map(outcome -> outcome.tally().name()).countByValue();
    return new IngestResult(
        counts.getOrDefault(Tally.INGESTED.name(), 0L),
        counts.getOrDefault(Tally.UNCHANGED.name(), 0L),
        counts.getOrDefault(Tally.SKIPPED.name(), 0L),
        counts.getOrDefault(Tally.FAILED.name(), 0L),
        store.runs(spark).count(),
        named(outcomes, Tally.FAILED),
        named(outcomes, Tally.SKIPPED));
  }

  private static List<Problem> named(JavaRDD<FileOutcome> outcomes, Tally tally) {
    Comparator<Problem> byPath =
        (Comparator<Problem> & Serializable) (a, b) -> a.path().compareTo(b.path());
    return outcomes
        .filter(outcome -> outcome.tally() == tally && !outcome.routine())
        .map(FileOutcome::problem)
        .takeOrdered(IngestResult.MAX_NAMED, byPath);
  }

  private <T> JavaRDD<T> keep(JavaRDD<T> rdd) {
    kept.add(rdd);
    return rdd.persist(StorageLevel.DISK_ONLY());
  }
}
