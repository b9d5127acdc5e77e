package io.jobfit.store;

import io.jobfit.core.codec.Encoded;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunKey;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.spark.api.java.JavaRDD;

/** The whole profiles in the {@code profiles} table, as their engine encoded them. */
public record ProfileTable(SparkTables tables) {
  static final String WHOLE = "whole";
  private static final String IMPORTED = "imported";

  public JavaRDD<EncodedProfile> all() {
    return scan(WHOLE);
  }

  /** The profiles that came as files, as they came. */
  public JavaRDD<EncodedProfile> imported() {
    return scan(IMPORTED);
  }

  /** Stores each profile in place of its run's earlier one. */
  public void save(JavaRDD<EncodedProfile> profiles) {
    tables.mutate(Schema.PROFILES, profiles.map(profile -> put(WHOLE, profile)));
  }

  /** Stores profiles that came as files. Each stands alone until its run's own is saved. */
  public void saveImported(JavaRDD<EncodedProfile> profiles) {
    tables.mutate(
        Schema.PROFILES,
        profiles.flatMap(
            profile -> List.of(put(WHOLE, profile), put(IMPORTED, profile)).iterator()));
  }

  /** Forgets any profiles that were made from these runs. An imported one stays. */
  public void delete(JavaRDD<RunKey> runs) {
    tables.mutate(
        Schema.PROFILES,
        runs.keyBy(run -> run)
            .leftOuterJoin(imported().keyBy(EncodedProfile::run))
            .values()
            .map(
                both ->
                    both._2().isPresent()
                        ? put(WHOLE, both._2().get())
                        : new Delete(Keys.profile(WHOLE, both._1()))));
  }

  static List<Mutation> forgetting(RunKey run) {
    return List.of(new Delete(Keys.profile(WHOLE, run)), new Delete(Keys.profile(IMPORTED, run)));
  }

  private JavaRDD<EncodedProfile> scan(String type) {
    return tables.scan(
        Schema.PROFILES,
        Schema.rowsOf(type),
        row -> new EncodedProfile(Keys.runOfProfile(type, row.getRow()), new Encoded(row.value())));
  }

  private static Mutation put(String type, EncodedProfile profile) {
    return Schema.put(Keys.profile(type, profile.run()), profile.profile().bytes());
  }
}
