package io.jobfit.mapreduce.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Patterns;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.search.Optimizer;
import io.jobfit.core.search.Scorer;
import io.jobfit.core.search.SearchDimension;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class OptimizerTest {
  private static final Set<Setting> LOCKED =
      EnumSet.complementOf(
          EnumSet.of(
              Setting.SORT_MB,
              Setting.REDUCES,
              Setting.SLOWSTART,
              Setting.MAP_MEMORY_MB,
              Setting.MAP_HEAP_MB,
              Setting.REDUCE_MEMORY_MB,
              Setting.REDUCE_HEAP_MB));

  @Property(seed = "1", tries = 20, shrinking = ShrinkingMode.OFF)
  void adviceIsWithinTwoPercentOfTheBestOfEveryPointInASmallSpace(
      @ForAll long seed, @ForAll Objective objective) {
    Random random = new Random(seed);
    MadeUpRun made = new MadeUpRun();
    made.nodes = 2 + random.nextInt(4);
    made.maps = 4 + random.nextInt(60);
    made.reduces = 2 + random.nextInt(6);
    made.reduceSeconds = 10 + random.nextInt(200);
    made.mapOutputBytes = (1 + random.nextInt(200)) * MadeUpRun.MB;
    made.scatter = 0.1;
    List<Run> runs = List.of(made.build());
    ClusterContext context = MadeUpRun.context(runs);
    Policy policy =
        new Policy(
            objective,
            0,
            0.25,
            0.1,
            0,
            Map.of(),
            Set.copyOf(LOCKED),
            Patterns.NONE,
            Patterns.NONE,
            Map.of(),
            Patterns.NONE);
    Forecaster job = new Forecaster(runs.get(0), runs, context);
    StageModel stage = new StageModel(job, new SafetyLimits(job, runs, context, policy), 1);
    MapReduceJob unit = new MapReduceJob(new TuningUnit(List.of(stage), Question.AS_IT_RAN, true));

    double best =
        least(
            unit.searchSpace(Set.of()),
            Changes.NONE,
            new Scorer<>(unit, objective, Set.of(), false));
    assertThat(new Optimizer<>(unit, objective, Set.of()).best().score())
        .isBetween(best - 1e-9, best * 1.02);
  }

  private static double least(
      List<SearchDimension<Changes>> dimensions, Changes soFar, Scorer<Changes> scorer) {
    if (dimensions.isEmpty()) {
      return scorer.score(soFar);
    }
    double least = Double.POSITIVE_INFINITY;
    for (int option = 0; option < dimensions.get(0).options(); option++) {
      least =
          Math.min(
              least,
              least(
                  dimensions.subList(1, dimensions.size()),
                  dimensions.get(0).applyOption().apply(option, soFar),
                  scorer));
    }
    return least;
  }

  @Test
  void aGainThatOnePlausibleExplanationTurnsIntoALossIsNoGain() {
    // Compression costs these maps time, unless their disks are slow, which so few bytes cannot
    // show.
    MadeUpRun made = new MadeUpRun().set("mapreduce.map.output.compress", true);
    made.mapOutputBytes = 64 * MadeUpRun.MB;
    Run plain = made.build();
    Run run =
        plain.withAttempts(
            plain.attempts().stream().map(OptimizerTest::compressedFiftyFold).toList());
    List<Run> runs = List.of(run);
    // A larger shuffle has fitted on these disks before.
    made.mapOutputBytes *= 2;
    ClusterContext context = MadeUpRun.context(List.of(run, made.build())).withoutCosts();
    Forecaster job = new Forecaster(run, runs, context);
    StageModel stage = new StageModel(job, new SafetyLimits(job, runs, context, Policy.DEFAULT), 1);
    MapReduceJob unit = new MapReduceJob(new TuningUnit(List.of(stage), Question.AS_IT_RAN, true));
    Changes off = Changes.NONE.with(Setting.COMPRESS_MAP_OUTPUT, 0);

    assertThat(new Scorer<>(unit, Objective.TIME, Set.of(), false).score(off)).isLessThan(1);
    assertThat(new Scorer<>(unit, Objective.TIME, Set.of(), true).score(off))
        .isGreaterThanOrEqualTo(1);
  }

  private static Attempt compressedFiftyFold(Attempt task) {
    Map<Counter, Long> counters = new EnumMap<>(Counter.class);
    for (Counter counter : Counter.values()) {
      boolean stored =
          counter == Counter.MAP_OUTPUT_MATERIALIZED_BYTES
              || counter == Counter.REDUCE_SHUFFLE_BYTES;
      if (task.counters().has(counter)) {
        counters.put(counter, task.count(counter) / (stored ? 50 : 1));
      }
    }
    return task.withCounters(AttemptCounters.of(counters));
  }
}
