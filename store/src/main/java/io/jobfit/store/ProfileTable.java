package io.jobfit.store;

import io.jobfit.core.profile.Field;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.profile.TaskProfile;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.RunKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The {@code profiles} table, in PStorM's schema: the row key starts with a type of feature and
 * each feature is a column, so that a matcher can scan one type without reading the others.
 */
public final class ProfileTable {
  private static final String WHOLE = "whole";
  private static final String DYNAMIC = "dynamic";
  private static final String COST = "cost";
  private static final String IMPORTED = "imported";

  private final SparkTables tables;

  ProfileTable(SparkTables tables) {
    this.tables = tables;
  }

  public JavaRDD<JobProfile> all() {
    return scan(WHOLE);
  }

  /** The profiles that came as files, as they came. */
  public JavaRDD<JobProfile> imported() {
    return scan(IMPORTED);
  }

  /** Stores each profile in place of its run's earlier one, with what an imported one adds. */
  public void save(JavaRDD<JobProfile> profiles) {
    JavaPairRDD<RunKey, JobProfile> imported = imported().keyBy(ProfileTable::key);
    JavaRDD<JobProfile> improved =
        imported.isEmpty()
            ? profiles
            : profiles
                .keyBy(ProfileTable::key)
                .leftOuterJoin(imported)
                .values()
                .map(
                    both ->
                        both._2().isPresent() ? both._1().improvedBy(both._2().get()) : both._1());
    tables.mutate(Schema.PROFILES, improved.flatMap(profile -> rows(profile).iterator()));
  }

  /** Stores profiles that came as files. Each stands alone until its run's own is saved. */
  public void saveImported(JavaRDD<JobProfile> profiles) {
    tables.mutate(
        Schema.PROFILES,
        profiles.flatMap(
            profile -> {
              List<Mutation> rows = rows(profile);
              rows.add(whole(IMPORTED, profile));
              return rows.iterator();
            }));
  }

  /** Forgets any profiles that were made from these runs. An imported one stays. */
  public void delete(JavaRDD<RunKey> runs) {
    tables.mutate(
        Schema.PROFILES,
        runs.mapToPair(run -> new Tuple2<>(run, run))
            .leftOuterJoin(imported().keyBy(ProfileTable::key))
            .values()
            .flatMap(
                both ->
                    (both._2().isPresent() ? rows(both._2().get()) : noRows(both._1()))
                        .iterator()));
  }

  private JavaRDD<JobProfile> scan(String type) {
    return tables.scan(
        Schema.PROFILES,
        new Scan().setStartStopRowForPrefixScan(Keys.texts(type)),
        row -> Codecs.PROFILE.decode(row.value()));
  }

  private static RunKey key(JobProfile profile) {
    return new RunKey(profile.cluster(), profile.jobId());
  }

  private static Put whole(String type, JobProfile profile) {
    return new Put(Keys.profile(type, key(profile)))
        .addColumn(Schema.DATA, Schema.VALUE, Codecs.PROFILE.encode(profile));
  }

  private static List<Mutation> noRows(RunKey run) {
    return List.of(WHOLE, DYNAMIC, COST).stream()
        .<Mutation>map(type -> new Delete(Keys.profile(type, run)))
        .toList();
  }

  private static List<Mutation> rows(JobProfile profile) {
    RunKey run = key(profile);
    List<Mutation> rows = new ArrayList<>(List.of(whole(WHOLE, profile)));
    rows.addAll(features(Keys.profile(DYNAMIC, run), profile, TaskProfile::statistics));
    rows.addAll(features(Keys.profile(COST, run), profile, TaskProfile::costFactors));
    return rows;
  }

  /**
   * The delete clears features that the profile no longer has, whichever of the two lands first.
   */
  private static List<Mutation> features(
      byte[] row, JobProfile profile, Function<TaskProfile, Map<? extends Enum<?>, Field>> type) {
    long now = System.currentTimeMillis();
    Put put = new Put(row, now);
    for (int input = 0; input < profile.maps().size(); input++) {
      addColumns(put, "map" + input, type.apply(profile.maps().get(input)));
    }
    TaskProfile reduce = profile.reduce();
    if (reduce != null) {
      addColumns(put, "reduce", type.apply(reduce));
    }
    Delete earlier = new Delete(row, now - 1);
    return put.isEmpty() ? List.of(earlier) : List.of(earlier, put);
  }

  /** Not a codec's bytes: HBase's filters can compare a bare double that is never negative. */
  private static void addColumns(Put put, String side, Map<? extends Enum<?>, Field> features) {
    features.forEach(
        (name, field) ->
            put.addColumn(
                Schema.DATA,
                Bytes.toBytes(side + "." + name.name()),
                Bytes.add(Bytes.toBytes(field.value()), Bytes.toBytes(field.origin().name()))));
  }
}
