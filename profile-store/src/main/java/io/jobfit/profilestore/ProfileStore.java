package io.jobfit.profilestore;

import com.google.common.collect.Ordering;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.store.Keys;
import io.jobfit.store.ResultTable;
import io.jobfit.store.ResultTable.Kind;
import io.jobfit.store.Store;
import io.jobfit.store.export.PublishedContent;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** PStorM's tables in an open store. */
public record ProfileStore(SparkSession spark, Store store) implements PublishedContent {
  public static final Kind<Match> MATCHES =
      new Kind<>(
          "match",
          () -> MapReduceCodecs.MATCH,
          row -> Keys.texts(row.probe().cluster(), row.probe().family()));

  /** The summaries of the runs that these tables are about. */
  public JavaRDD<RunSummary> runs() {
    return store
        .runs(spark)
        .summaries()
        .filter(run -> run.executionEngine().equals(MapReduceEngine.NAME));
  }

  /** The wanted runs of each family that has any, newest first. */
  public JavaRDD<List<RunSummary>> families(Function<RunSummary, Boolean> wanted) {
    return runs()
        .filter(wanted)
        .groupBy(
            run -> new Tuple2<>(run.cluster(), run.family()),
            spark.sparkContext().defaultParallelism())
        .map(family -> Ordering.from(RunSummary.OLDEST_FIRST.reversed()).sortedCopy(family._2()));
  }

  public JavaRDD<JobProfile> profiles() {
    return store.profiles(spark).all().map(ProfileStore::decode);
  }

  /** Stores each profile in place of its run's earlier one, with what an imported one adds. */
  public void saveProfiles(JavaRDD<EncodedProfile> profiles) {
    JavaPairRDD<RunKey, JobProfile> imported =
        store.profiles(spark).imported().keyBy(EncodedProfile::run).mapValues(ProfileStore::decode);
    store
        .profiles(spark)
        .save(
            imported.isEmpty()
                ? profiles
                : profiles
                    .keyBy(EncodedProfile::run)
                    .leftOuterJoin(imported)
                    .values()
                    .map(
                        both ->
                            both._2().isPresent()
                                ? MapReduceCodecs.encode(
                                    decode(both._1()).improvedBy(both._2().get()))
                                : both._1()));
  }

  private static JobProfile decode(EncodedProfile stored) {
    return MapReduceCodecs.PROFILE.decode(stored.profile().bytes());
  }

  public FeatureTable features() {
    return new FeatureTable(store.tables(spark));
  }

  public CodeTable code() {
    return new CodeTable(store.tables(spark));
  }

  public ModelTable models() {
    return new ModelTable(store.connection());
  }

  public ResultTable<Match> matches() {
    return store.results(spark, MATCHES);
  }

  @Override
  public List<TableRows<?>> tables() throws IOException {
    return List.of(
        ProfileTables.profiles().of(profiles().flatMap(ProfileTables::sides)),
        MatchTables.matches().of(matches().all()),
        MatchTables.functions().of(code().all().flatMap(MatchTables::rows)),
        MatchTables.models().of(inOneTask(models().all())));
  }

  @Override
  public Map<String, JavaPairRDD<String, byte[]>> snapshotFiles() throws IOException {
    List<TrainedModel> models = models().all();
    List<TrainedModel> inUse =
        models.stream()
            .filter(
                one -> TrainedModel.inUse(models, one.kind(), one.name()).equals(Optional.of(one)))
            .toList();
    return Map.of(
        ProfileSnapshot.FEATURES,
        features().all().keyBy(Features::id).mapValues(one -> MapReduceCodecs.FEATURES.encode(one)),
        ProfileSnapshot.CODE,
        code().all().keyBy(JarCode::hash).mapValues(one -> MapReduceCodecs.JAR.encode(one)),
        ProfileSnapshot.MODELS,
        inOneTask(inUse)
            .keyBy(one -> one.kind() + " " + one.name())
            .mapValues(one -> MapReduceCodecs.MODEL.encode(one)));
  }

  private <T> JavaRDD<T> inOneTask(List<T> values) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(values, 1);
  }
}
