package io.jobfit.store;

import io.jobfit.core.codec.Encoded;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.util.Bytes;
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

  /** Stores profiles that came as files. Each stands alone until its run is saved. */
  public void saveImported(JavaRDD<EncodedProfile> profiles) {
    tables.mutate(
        Schema.PROFILES,
        profiles.flatMap(
            profile -> List.of(put(WHOLE, profile), put(IMPORTED, profile)).iterator()));
  }

  /** The keys that cut the whole profiles into four even parts. */
  static List<byte[]> quarters() {
    return Stream.of(Keys.saltSplits(4)).map(salt -> Bytes.add(Keys.texts(WHOLE), salt)).toList();
  }

  static Get getImported(RunKey run) {
    return new Get(Keys.profile(IMPORTED, run));
  }

  static Mutation replacing(RunKey run, Optional<Encoded> profile) {
    return profile
        .map(its -> put(WHOLE, new EncodedProfile(run, its)))
        .orElseGet(() -> new Delete(Keys.profile(WHOLE, run)));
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
