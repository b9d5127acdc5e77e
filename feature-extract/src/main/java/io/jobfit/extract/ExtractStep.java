package io.jobfit.extract;

import io.jobfit.core.Problems;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.extract.code.LocalJar;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Representatives;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Store;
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

  /** One family's features, and what the model failed on. */
  @SuppressWarnings("serial") // The list is an ArrayList.
  private record Described(List<Features> features, Problems problems) implements Serializable {}

  public ExtractStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
    this.profiles = new ProfileStore(spark, store);
    this.context = JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** Takes files or folders of jars. What earlier runs found stays in use. */
  public ExtractResult run(List<String> jarPaths) throws IOException {
    List<JarFiles.Jar> jars = new ArrayList<>();
    for (String path : jarPaths) {
      jars.addAll(JarFiles.under(path, context.hadoopConfiguration()));
    }
    ExtractResult code =
        jars.isEmpty() ? new ExtractResult(0, 0, 0, Problems.NONE, Problems.NONE) : analyse(jars);
    JavaRDD<Described> described = describe().persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      JavaRDD<Features> features = described.flatMap(one -> one.features().iterator());
      profiles.features().replace(features);
      store.completed(NAME);
      return new ExtractResult(
          code.jarsSeen(),
          code.jarsAnalysed(),
          features.filter(one -> one.input() == 0).count(),
          code.unread(),
          described.map(Described::problems).fold(Problems.NONE, Problems::plus));
    } finally {
      described.unpersist();
    }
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

  private JavaRDD<Described> describe() {
    Broadcast<List<JarCode>> jars =
        context.broadcast(new ArrayList<>(profiles.code().all().collect()));
    JavaRDD<List<RunKey>> families =
        profiles
            .families(
                run ->
                    run.purpose() == RunPurpose.PRODUCTION && run.status() == RunStatus.SUCCEEDED)
            .map(ExtractStep::latest);
    return store
        .runs(spark)
        .inPartitions(
            families,
            (some, runs) -> {
              CodeLibrary code = new CodeLibrary(jars.value());
              List<Described> described = new ArrayList<>();
              while (some.hasNext()) {
                described.add(describe(runs.findAll(some.next()), code));
              }
              return described;
            });
  }

  private static List<RunKey> latest(List<RunSummary> newestFirst) {
    List<RunKey> keys = new ArrayList<>();
    long attempts = 0;
    for (int i = 0; i < Math.min(MOST_RUNS, newestFirst.size()) && attempts < MOST_ATTEMPTS; i++) {
      keys.add(newestFirst.get(i).key());
      attempts += newestFirst.get(i).attempts();
    }
    return keys;
  }

  private static Described describe(List<StoredRun> family, CodeLibrary code) {
    List<Features> features = new ArrayList<>();
    Problems problems = Problems.NONE;
    for (Run run :
        Representatives.of(
            MapReduceEngine.runsAmong(family.stream().map(StoredRun::run).toList()))) {
      try {
        features.addAll(FeatureExtractor.of(run, code));
      } catch (RuntimeException e) {
        problems = problems.plus(Problems.of(run.cluster(), "describe " + run.jobId(), e));
      }
    }
    return new Described(features, problems);
  }
}
