package io.jobfit.extract;

import com.google.common.collect.Lists;
import io.jobfit.contract.Hashes;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.extract.code.LocalJar;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Representatives;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Heads;
import io.jobfit.store.MemoTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.Memo;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Analyses the jars that are new, and stores the features of the runs that stand for each family.
 */
public final class ExtractStep {
  public static final String NAME = "extract";

  /** Of a family's runs, only so many of the latest are looked at, with so many tasks in all. */
  private static final int MOST_RUNS = 40;

  private static final int MOST_ATTEMPTS = 300_000;

  private final SparkSession spark;
  private final Store store;
  private final ProfileStore profiles;
  private final JavaSparkContext context;

  /** A jar's hash, or why it could not be read. */
  private record Hashed(JarFiles.Jar jar, String hash, Problems problems) implements Serializable {}

  public ExtractStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
    this.profiles = new ProfileStore(spark, store);
    this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** Takes files or folders of jars. What earlier runs found stays in use. */
  public ExtractResult run(Heads heads, List<String> jarPaths, Drift drift) throws IOException {
    List<JarFiles.Jar> jars = new ArrayList<>();
    for (String path : jarPaths) {
      jars.addAll(JarFiles.under(path, context.hadoopConfiguration()));
    }
    ExtractResult code =
        jars.isEmpty() ? new ExtractResult(0, 0, 0, Problems.NONE, Problems.NONE) : analyse(jars);
    MemoTable.Totals described = describe(heads, drift);
    store.completed(NAME);
    return new ExtractResult(
        code.jarsSeen(),
        code.jarsAnalysed(),
        described.count(0),
        code.unread(),
        described.problems());
  }

  private ExtractResult analyse(List<JarFiles.Jar> jars) {
    Broadcast<SerializableConfiguration> conf =
        context.broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
    Set<String> known = new HashSet<>(profiles.code().all().map(JarCode::hash).collect());
    List<Hashed> hashed = context.parallelize(jars).map(jar -> hash(jar, conf)).collect();
    List<JarFiles.Jar> fresh =
        hashed.stream()
            .sorted(
                Comparator.comparingLong((Hashed one) -> one.jar().modifiedMs())
                    .thenComparing(one -> one.jar().path()))
            .filter(one -> !one.hash().isEmpty() && known.add(one.hash()))
            .map(Hashed::jar)
            .toList();
    JavaRDD<JarCode> found =
        context
            .parallelize(fresh, Math.max(1, fresh.size()))
            .map(jar -> analyse(jar, conf))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      profiles.code().save(found);
      Problems unread =
          found
              .flatMap(
                  jar ->
                      jar.allProblems().stream().map(line -> jar.path() + ": " + line).iterator())
              .map(Problems::of)
              .fold(Problems.NONE, Problems::plus);
      return new ExtractResult(
          jars.size(),
          fresh.size(),
          0,
          hashed.stream().map(Hashed::problems).reduce(unread, Problems::plus),
          Problems.NONE);
    } finally {
      found.unpersist();
    }
  }

  private static Hashed hash(JarFiles.Jar jar, Broadcast<SerializableConfiguration> conf) {
    try (InputStream content = jar.open(conf.value().value())) {
      return new Hashed(jar, LocalJar.hashOf(content), Problems.NONE);
    } catch (IOException e) {
      return new Hashed(jar, "", Problems.of(jar.path() + ": cannot be read: " + e.getMessage()));
    }
  }

  private static JarCode analyse(JarFiles.Jar jar, Broadcast<SerializableConfiguration> conf)
      throws IOException {
    try (InputStream content = jar.open(conf.value().value());
        LocalJar copy = new LocalJar(content)) {
      return copy.analyse(jar.path(), jar.modifiedMs());
    }
  }

  /** A family is described again once it has a new kind of run, or after a week. */
  private MemoTable.Totals describe(Heads heads, Drift drift) throws IOException {
    List<JarCode> known = new ArrayList<>(profiles.code().all().collect());
    String jarHashes = Hashes.of(known.stream().map(JarCode::hash).sorted().toList().toString());
    Broadcast<List<JarCode>> jars = context.broadcast(known);
    return store
        .memos(spark, NAME)
        .update(
            ProfileStore.families(heads, Set.of(RunPurpose.PRODUCTION))
                .map(family -> wanted(family, jarHashes, drift)),
            (stored, wanted) ->
                stored.serves(wanted)
                    && !Drift.hasExpired(
                        wanted.key().unitKey(), stored.latestMs(), wanted.latestMs()),
            due ->
                store
                    .runs(spark)
                    .inPartitions(
                        due,
                        (some, runs) -> {
                          CodeLibrary code = new CodeLibrary(jars.value());
                          List<MemoTable.Done<Features>> described = new ArrayList<>();
                          while (some.hasNext()) {
                            described.add(describe(some.next(), runs, code));
                          }
                          return described;
                        }),
            (features, kept) ->
                profiles
                    .features()
                    .update(features, kept.flatMap(memo -> memo.runKeys().iterator()), drift));
  }

  private static Memo wanted(UnitRuns family, String jarHashes, Drift drift) {
    List<RunSummary> latest = new ArrayList<>();
    long attempts = 0;
    for (RunSummary run : Lists.reverse(family.runs())) {
      if (latest.size() < MOST_RUNS && attempts < MOST_ATTEMPTS) {
        latest.add(run);
        attempts += run.attempts();
      }
    }
    Object runs =
        drift.isNone()
            ? latest.stream().map(family::digest).toList()
            : List.of(
                latest.size() > 1,
                latest.stream().map(ExtractStep::kind).distinct().sorted().toList());
    return Memo.wanted(
        new UnitKey(family.key().cluster(), family.latest().family()),
        List.of(jarHashes, runs),
        family,
        latest);
  }

  /** What {@link Representatives} tells runs apart by, as far as a summary shows it. */
  private static String kind(RunSummary run) {
    double bytes = run.counts().getOrDefault("hdfs_bytes_read", 0L).doubleValue();
    return Math.getExponent(bytes)
        + " "
        + run.counts().containsKey(MapReduceEngine.PROFILED)
        + " "
        + run.hasConf();
  }

  private static MemoTable.Done<Features> describe(Memo wanted, RunAccess access, CodeLibrary code)
      throws IOException {
    List<Run> chosen =
        Representatives.of(
            MapReduceEngine.runsAmong(
                access.findAll(wanted.runKeys()).stream().map(StoredRun::run).toList()));
    List<Features> features = new ArrayList<>();
    Problems problems = Problems.NONE;
    for (Run run : chosen) {
      try {
        features.addAll(FeatureExtractor.of(run, code));
      } catch (RuntimeException e) {
        problems = problems.plus(Problems.of(run.cluster(), "describe " + run.jobId(), e));
      }
    }
    long profiles = features.stream().filter(one -> one.input() == 0).count();
    return new MemoTable.Done<>(
        wanted.done(chosen.stream().map(Run::jobId).toList(), List.of(profiles), problems),
        features);
  }
}
