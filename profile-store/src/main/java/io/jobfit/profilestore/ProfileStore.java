package io.jobfit.profilestore;

import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.store.Heads;
import io.jobfit.store.Keys;
import io.jobfit.store.ResultTable;
import io.jobfit.store.ResultTable.Kind;
import io.jobfit.store.Store;
import io.jobfit.store.export.HistoryKey;
import io.jobfit.store.export.HistoryRows;
import io.jobfit.store.export.PublishedContent;
import io.jobfit.store.export.TableRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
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

  /** The successful MapReduce runs of each family that has any with one of these purposes. */
  public static JavaRDD<UnitRuns> families(Heads heads, Set<RunPurpose> purposes) {
    return heads
        .units()
        .flatMap(
            unit ->
                unit
                    .only(
                        run ->
                            run.executionEngine().equals(MapReduceEngine.NAME)
                                && run.status() == RunStatus.SUCCEEDED
                                && purposes.contains(run.purpose()))
                    .stream()
                    .flatMap(some -> some.families().stream())
                    .iterator());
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
        MatchTables.matches().of(matches().all()),
        MatchTables.functions().of(code().all().flatMap(MatchTables::rows)),
        MatchTables.models().of(inOneTask(models().all())));
  }

  @Override
  public List<HistoryRows<?>> historyTables(JavaRDD<HistoryKey> runs) {
    return List.of(
        new HistoryRows<>(
            ProfileTables.profiles(),
            store.history(spark).profiles(runs),
            (keys, access) ->
                access.encodedProfiles(keys).stream()
                    .flatMap(
                        bytes ->
                            ProfileTables.sides(MapReduceCodecs.PROFILE.decode(bytes)).stream())
                    .toList()));
  }

  @Override
  public JavaPairRDD<String, byte[]> snapshotIndex() {
    return features()
        .all()
        .flatMapToPair(
            one ->
                SnapshotProfileIndex.entries(one).stream()
                    .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                    .iterator());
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
