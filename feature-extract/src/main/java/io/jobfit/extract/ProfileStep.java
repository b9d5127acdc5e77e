package io.jobfit.extract;

import io.jobfit.core.Problems;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunKey;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.whatif.Profiles;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Clusters;
import io.jobfit.store.Store;
import io.jobfit.store.row.ValueOrProblem;
import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Stores a profile of every MapReduce run, by its cluster's latest statistics. */
public record ProfileStep(SparkSession spark, Store store) {
  public Problems run() throws IOException {
    Clusters clusters = Clusters.of(spark, store);
    // Spark keeps and moves a profile's bytes far faster than its many fields.
    JavaRDD<ValueOrProblem<EncodedProfile>> profiles =
        store
            .runs(spark)
            .all()
            .flatMap(stored -> MapReduceEngine.runsAmong(List.of(stored.run())).iterator())
            .map(
                run ->
                    ValueOrProblem.of(
                        RunKey.of(run),
                        "profile " + run.jobId(),
                        () ->
                            Profiles.of(run, clusters.named(run.cluster()))
                                .map(MapReduceCodecs::encode)))
            .persist(StorageLevel.MEMORY_AND_DISK_SER());
    try {
      new ProfileStore(spark, store).saveProfiles(profiles.flatMap(ValueOrProblem::values));
      store
          .profiles(spark)
          .delete(profiles.filter(one -> one.value() == null).map(ValueOrProblem::run));
      return profiles.map(ValueOrProblem::problems).fold(Problems.NONE, Problems::plus);
    } finally {
      profiles.unpersist();
    }
  }
}
