package io.jobfit.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jobfit.core.Problems;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * On generated families of three equal runs. Of job-1 to job-6, the hashes of job-4 and job-5 are
 * multiples of four, so those two are held out.
 */
@ExtendWith(StoreExtension.class)
class TrainStepIT {
  private static final int RUNS_PER_FAMILY = 3;

  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;
  private final ProfileStore profiles;

  TrainStepIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
    this.profiles = new ProfileStore(spark, store);
  }

  /** Each family's maps write twice as much as those of the one before, and take longer. */
  private static Run run(int family, int number) {
    MadeUpRun run = MadeUpRun.of("job-" + family, number);
    run.mapOutputBytes = MadeUpRun.MB << family;
    run.mapSeconds = 10.0 * family;
    return run.build();
  }

  private static Features features(Run run) {
    return FeatureExtractor.probe(run, new CodeLibrary(List.of()));
  }

  private List<Features> save(int families) {
    List<Run> runs =
        IntStream.range(0, families * RUNS_PER_FAMILY)
            .mapToObj(number -> run(1 + number % families, number))
            .toList();
    List<Features> features = runs.stream().map(TrainStepIT::features).toList();
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/h")));
    profiles.features().replace(context.parallelize(features));
    return features;
  }

  private TrainResult train() throws IOException {
    return new TrainStep(spark, store).run(Preset.QUICK);
  }

  @Test
  void sixFamiliesTrainEachLearnedMatcherOnceAndNeverOnThoseHeldOut() throws IOException {
    ProfileIndex index = ProfileIndex.of(save(6));

    TrainResult first = train();

    List<TrainedModel> stored = profiles.models().all();
    assertThat(first.problems()).isEqualTo(Problems.NONE);
    assertThat(stored).containsExactlyInAnyOrderElementsOf(first.added());
    assertThat(stored)
        .extracting(TrainedModel::name, TrainedModel::version, TrainedModel::accepted)
        .containsExactlyInAnyOrder(
            tuple("gbrt", 1, true), tuple("p-features", 1, true), tuple("sp-features", 1, true));
    assertThat(stored)
        .filteredOn(model -> !model.name().equals("gbrt"))
        .as("fitted to the two latest runs of four families, and right on the other two")
        .extracting(TrainedModel::trainingSize, TrainedModel::validationError)
        .containsOnly(tuple(8, 0.0));
    Function<Matchers, String> familyBy =
        matcher -> matcher.over(index, stored).match(features(run(2, 99))).map().run().family();
    assertThat(familyBy.apply(Matchers.P_FEATURES)).isEqualTo("job-2");
    assertThat(familyBy.apply(Matchers.SP_FEATURES)).isEqualTo("job-2");
    assertThat(familyBy.apply(Matchers.GBRT))
        .as("six shallow trees tell near from far, but not a job from its neighbours")
        .isIn("job-1", "job-2", "job-3");

    assertThat(train().added()).isEmpty();
    assertThat(profiles.models().all()).isEqualTo(stored);
  }

  @Test
  void fiveFamiliesAreTooFewToLearnFromAndNoFault() throws IOException {
    save(5);

    assertThat(train()).isEqualTo(new TrainResult(List.of(), Problems.NONE));
    assertThat(profiles.models().all()).isEmpty();
    assertThat(store.meta().completedSteps()).containsKey(TrainStep.NAME);
  }
}
