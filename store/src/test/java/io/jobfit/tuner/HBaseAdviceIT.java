package io.jobfit.tuner;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerHeader;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.store.Store;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The tuner reaches the embedded server as it would any other HBase: through ZooKeeper. */
@ExtendWith(StoreExtension.class)
class HBaseAdviceIT {
  @Test
  void theTunerReadsWhatTheStoreWrote(
      Store store, SparkSession spark, JavaSparkContext context, @TempDir Path temp)
      throws IOException {
    Configuration job = new Configuration(false);
    job.set("mapreduce.job.name", "count");
    job.set(
        Options.ADVICE,
        "hbase://127.0.0.1:"
            + store.connection().getConfiguration().get("hbase.zookeeper.property.clientPort"));
    job.set(Options.STOP_FILE, temp.resolve("STOP").toUri().toString());
    job.setLong(Options.TIMEOUT_MS, 60_000);
    List<String> log = new ArrayList<>();
    Tuner.tune(job, 5, log::add);
    assertThat(log).singleElement().asString().contains("no sweep has ended");

    String family =
        FamilyKey.of(UserGroupInformation.getCurrentUser().getShortUserName(), "count", job::getRaw)
            .family();
    TunerEntry entry =
        new TunerEntry(
            "c",
            family,
            TunerEntry.Action.CHANGE,
            "v1",
            Map.of("mapreduce.task.io.sort.mb", "50"),
            Map.of(family, new TunerEntry.Precondition("", 0, 0, Map.of())));
    Review review =
        new Review(Examples.advice("c", family, "v1", 3600), List.of(), List.of(), entry.line());
    store.recommendations(spark).save(context.parallelize(List.of(review)));
    store.meta().saveTunerHeader(new TunerHeader(0, List.of("c"), List.of(), List.of(), List.of()));
    Tuner.tune(job, 5, log::add);
    assertThat(job.get("mapreduce.task.io.sort.mb")).as(log.toString()).isEqualTo("50");
  }
}
