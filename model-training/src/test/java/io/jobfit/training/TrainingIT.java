package io.jobfit.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelTree;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Store;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StoreExtension.class)
class TrainingIT {
  /** Generated: 10 seconds if the first feature is above a half, and 4 more if the second is. */
  private static List<Example> steps(long seed) {
    Random random = new Random(seed);
    return Stream.generate(
            () ->
                new double[] {
                  random.nextInt(10) / 9.0, random.nextInt(10) / 9.0, random.nextDouble()
                })
        .map(x -> new Example(x, (x[0] > 0.5 ? 10 : 0) + (x[1] > 0.5 ? 4 : 0)))
        .limit(400)
        .toList();
  }

  @Test
  void theQuickPresetLearnsAPlantedFunctionAndRepeatsItself(SparkSession spark) {
    Forest forest = new Boosting(spark).train(steps(1), Preset.QUICK);

    assertThat(Boosting.error(forest, steps(2))).isLessThan(0.1);
    assertThat(new Boosting(spark).train(steps(1), Preset.QUICK)).isEqualTo(forest);
  }

  @Test
  void thePapersTenThousandStumpsLearnWhatOneCannotAndRepeatThemselves(SparkSession spark) {
    Forest forest = new Boosting(spark).train(steps(1), Preset.DEFAULT);

    // The best single stump misses every example by 2.
    assertThat(Boosting.error(forest, steps(2))).isLessThan(0.5);
    assertThat(new Boosting(spark).train(steps(1), Preset.DEFAULT)).isEqualTo(forest);
  }

  @Test
  void theFoldsDropTheTreesThatLearnOnlyNoise(SparkSession spark) {
    Random random = new Random(1);
    List<Example> noise =
        steps(1).stream().map(one -> new Example(one.features(), random.nextGaussian())).toList();
    List<Example> zeros = steps(2).stream().map(one -> new Example(one.features(), 0)).toList();
    IntToDoubleFunction error =
        folds ->
            Boosting.error(
                new Boosting(spark).train(noise, new Preset("test", false, 2000, 0.1, 1, folds, 1)),
                zeros);

    assertThat(error.applyAsDouble(10)).isLessThan(error.applyAsDouble(1) / 2);
  }

  @Test
  void aVersionTakesOverOnlyIfItValidatesNoWorse(Store store, SparkSession spark)
      throws IOException {
    List<Example> heldOut = List.of(new Example(new double[0], 10));
    for (double answer : new double[] {8, 3, 12, 20}) {
      Forest forest = new Forest(List.of(List.of(Forest.TreeNode.leaf(answer))));
      new Versions(new ProfileStore(spark, store).models(), "k")
          .add("m", "b" + answer, 1, forest, one -> Boosting.error((Forest) one, heldOut));
    }

    assertThat(new ProfileStore(spark, store).models().all())
        .extracting(TrainedModel::accepted)
        .containsExactly(true, false, true, false);
    assertThat(
            TrainedModel.inUse(new ProfileStore(spark, store).models().all(), "k", "m")
                .orElseThrow()
                .version())
        .isEqualTo(3);
    assertThat(new Versions(new ProfileStore(spark, store).models(), "k").tried("m", "b20.0"))
        .isTrue();

    new ProfileStore(spark, store).models().keepNewest(1);

    assertThat(new ProfileStore(spark, store).models().all())
        .extracting(TrainedModel::version)
        .containsExactly(3, 4);
  }

  /** Generated: one line up to 5, and another beyond. */
  @Test
  void m5FindsTheKinkThatALineMisses(SparkSession spark) {
    Random random = new Random(1);
    DoubleUnaryOperator truth = x -> x <= 5 ? 2 * x : 40 - 3 * x;
    List<Example> examples =
        random
            .doubles(600, 0, 10)
            .mapToObj(
                x ->
                    new Example(
                        new double[] {x, random.nextDouble()},
                        truth.applyAsDouble(x) + 0.1 * random.nextGaussian()))
            .toList();
    ModelTree tree = new M5(spark).train(examples);
    for (double x : new double[] {0.5, 2, 3.7, 6.3, 8, 9.5}) {
      assertThat(tree.predict(new double[] {x, 0.5}))
          .isCloseTo(truth.applyAsDouble(x), within(0.8));
    }
    assertThat(
            Math.abs(
                Linear.fit(examples, feature -> true).predict(new double[] {6.3, 0.5})
                    - truth.applyAsDouble(6.3)))
        .isGreaterThan(5);
  }

  @Test
  void m5PrunesALineBackToFewLeaves(SparkSession spark) {
    Random random = new Random(1);
    List<Example> examples =
        random
            .doubles(300, 0, 10)
            .mapToObj(
                x ->
                    new Example(
                        new double[] {x, random.nextDouble(), random.nextDouble()},
                        2 * x + random.nextGaussian()))
            .toList();
    assertThat(new M5(spark).train(examples).leaves()).hasSizeLessThan(3);
  }
}
