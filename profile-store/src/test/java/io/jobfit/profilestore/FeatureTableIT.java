package io.jobfit.profilestore;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matcher;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.store.Store;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StoreExtension.class)
class FeatureTableIT {
  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;

  FeatureTableIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
  }

  private List<Features> save(IntStream numbers) {
    List<Features> profiles = numbers.mapToObj(GeneratedProfiles::run).toList();
    new ProfileStore(spark, store).features().replace(context.parallelize(profiles));
    return profiles;
  }

  @Test
  void everyMatcherGivesFromHBaseWhatAFullScanGives() throws IOException {
    ProfileIndex memory = ProfileIndex.of(save(IntStream.range(0, 400).map(i -> 5 * i)));
    Forest trees =
        new Forest(
            List.of(
                List.of(
                    new Forest.TreeNode(1, 0.01, 1, 2),
                    Forest.TreeNode.leaf(1),
                    Forest.TreeNode.leaf(5))));

    try (StoredProfileIndex stored = new StoredProfileIndex(store.connection())) {
      for (Matchers matcher : Matchers.values()) {
        Matcher fromHBase = matcher.over(stored, trees);
        Matcher fromMemory = matcher.over(memory, trees);
        int matched = 0;
        for (int family = 0; family < 260; family += matcher == Matchers.DEFAULT ? 1 : 20) {
          Match expected = fromMemory.match(GeneratedProfiles.probe(family));
          assertThat(fromHBase.match(GeneratedProfiles.probe(family))).isEqualTo(expected);
          matched += expected.confidence() > 0 ? 1 : 0;
        }
        assertThat(matched).isPositive();
      }
    }
  }

  @Test
  void theDefaultMatcherReadsFewOfTheRows() throws IOException {
    save(IntStream.range(0, 1000));

    try (StoredProfileIndex stored = new StoredProfileIndex(store.connection())) {
      Matcher matcher = Matchers.DEFAULT.over(stored, List.of());
      IntStream.range(0, 20).forEach(family -> matcher.match(GeneratedProfiles.probe(family)));
      assertThat(stored.rowsRead()).isBetween(20L, 20 * 50L);
    }
  }

  @Test
  void aProfileThatIsReplacedLeavesNoRowAndNoRange() throws IOException {
    Features gone = save(IntStream.of(0, 10)).get(0);
    List<Features> kept = save(IntStream.of(10));

    assertThat(new ProfileStore(spark, store).features().all().collect()).isEqualTo(kept);
    try (StoredProfileIndex stored = new StoredProfileIndex(store.connection())) {
      assertThat(stored.completed(stored.dataflows())).isEqualTo(kept);
      assertThat(stored.on(FeatureIndex.near(gone))).isEmpty();
      assertThat(stored.ranges()).isEqualTo(Ranges.of(kept));
    }
  }
}
