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
import java.util.ArrayList;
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

  private static List<Run> runs(int families, int firstNumber) {
    return IntStream.range(0, families * RUNS_PER_FAMILY)
        .mapToObj(number -> run(1 + number % families, firstNumber + number))
        .toList();
  }

  private List<Features> save(List<Run> runs) {
    List<Features> features = runs.stream().map(TrainStepIT::features).toList();
    store.runs(spark).save(context.parallelize(runs).map(run -> new StoredRun(run, "/h")));
    profiles.features().replace(context.parallelize(features));
    return features;
  }

  private TrainResult train() throws IOException {
    return new TrainStep(spark, store).run(Preset.DEFAULT);
  }

  @Test
  void sixFamiliesTrainEachLearnedMatcherOnceAndNeverOnThoseHeldOut() throws IOException {
    ProfileIndex index = ProfileIndex.of(save(runs(6, 0)));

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
    assertThat(familyBy.apply(Matchers.GBRT)).isEqualTo("job-2");
  }

  @Test
  void aMatcherIsTrainedAgainOnlyWhenItsExamplesHaveChanged() throws IOException {
    save(runs(6, 0));
    train();

    List<Run> runs = new ArrayList<>(runs(6, 100));
    save(runs);
    assertThat(train().added()).as("new runs that repeat the old").isEmpty();

    // One family's two latest runs are all that is learned from, but every profile sets the scale.
    runs.add(MadeUpRun.of("job-1", 50).with(run -> run.mapOutputBytes = MadeUpRun.MB << 9).build());
    save(runs);
    assertThat(train().added()).extracting(TrainedModel::name).containsExactly("gbrt");

    runs.add(MadeUpRun.of("job-1", 200).build());
    save(runs);
    assertThat(train().added())
        .extracting(TrainedModel::name, TrainedModel::version)
        .containsExactly(tuple("p-features", 2), tuple("sp-features", 2), tuple("gbrt", 3));

    assertThat(new TrainStep(spark, store).run(Preset.named("gbrt-1")).added())
        .extracting(TrainedModel::name)
        .containsExactly("gbrt");
  }

  @Test
  void fiveFamiliesAreTooFewToLearnFromAndNoFault() throws IOException {
    save(runs(5, 0));

    assertThat(train()).isEqualTo(new TrainResult(List.of(), Problems.NONE));
    assertThat(profiles.models().all()).isEmpty();
    assertThat(store.meta().completedSteps()).containsKey(TrainStep.NAME);
  }
}
