package io.jobfit.mapreduce.tuning;

import static io.jobfit.mapreduce.testing.MadeUpRun.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** Hadoop's limits, restated here apart from the code that enforces them, on generated jobs. */
class AdviceInvariantsTest {
  @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
  void adviceKeepsHadoopsLimitsAndIsNeverPredictedWorse(
      @ForAll long seed, @ForAll Objective objective) {
    Random random = new Random(seed);
    int container = 1024 << random.nextInt(3);
    int heap = container * 4 / 5;
    int sortMb = List.of(2, 20, 100, 300).get(random.nextInt(4));
    MadeUpRun made = new MadeUpRun();
    made.nodes = 1 + random.nextInt(12);
    made.maps = 1 + random.nextInt(150);
    made.reduces = List.of(0, 1, 2, 7, 40).get(random.nextInt(5));
    made.mapSeconds = 2 + random.nextInt(90);
    made.reduceSeconds = 2 + random.nextInt(400);
    made.mapOutputBytes = random.nextInt(400) * MB * random.nextInt(2) + random.nextInt(2) * MB;
    made.physicalMb = sortMb + 150 + random.nextInt(heap - sortMb - 150);
    made.combines = random.nextBoolean();
    made.set("mapreduce.map.memory.mb", container).set("mapreduce.reduce.memory.mb", container);
    made.set("mapred.child.java.opts", "-Xmx" + heap + "m")
        .set("mapreduce.task.io.sort.mb", sortMb);
    made.set("mapreduce.map.output.compress.codec", "org.apache.hadoop.io.compress.SnappyCodec");
    Run run = made.build();

    Recommendation advice = AdvisorTest.advise(Policy.DEFAULT.with(objective), run);
    Map<String, String> changed = AdvisorTest.settings(advice);
    Statistics.label("advised")
        .collect(!changed.isEmpty())
        .coverage(seen -> seen.check(true).percentage(p -> p > 40));

    assertThat(changed.keySet())
        .noneMatch(key -> key.matches(".*(combine.class|compress|speculative).*"));
    if (run.reduces() <= 1) {
      assertThat(changed).doesNotContainKey("mapreduce.job.reduces");
    }
    if (made.mapOutputBytes > 0) {
      assertThat(number(changed, "mapreduce.job.reduces", run.reduces()))
          .as("no more shuffle for a reducer than has succeeded")
          .isGreaterThanOrEqualTo(run.reduces());
    }
    assertThat(number(changed, "mapreduce.reduce.shuffle.merge.percent", 0.66)).isGreaterThan(0.25);
    double newSortMb =
        run.reduces() == 0 ? 0 : number(changed, "mapreduce.task.io.sort.mb", sortMb);
    assertThat(newSortMb).isLessThanOrEqualTo(2047);
    for (String side : run.reduces() == 0 ? List.of("map") : List.of("map", "reduce")) {
      double newContainer = number(changed, "mapreduce." + side + ".memory.mb", container);
      double newHeap =
          new JvmOptions(
                  changed.getOrDefault("mapreduce." + side + ".java.opts", "-Xmx" + heap + "m"))
              .maxHeapMb();
      boolean buffered = side.equals("map") && run.reduces() > 0;
      double used = made.physicalMb + (buffered ? newSortMb - sortMb : 0);
      assertThat(newContainer).isBetween(used * 1.1, 8192.0);
      assertThat(newHeap).isBetween(buffered ? newSortMb * 1.5 : 0, newContainer - 100);
    }
    Effect effect = advice.effect();
    if (objective == Objective.RESOURCES) {
      assertThat(effect.after().gbSeconds()).isLessThanOrEqualTo(effect.before().gbSeconds());
    } else {
      assertThat(effect.after().seconds()).isLessThanOrEqualTo(effect.before().seconds() + 1e-6);
    }
    assertThat(advice.changes())
        .allMatch(
            change -> !change.reason().isBlank() && !change.current().equals(change.recommended()));
  }

  private static double number(Map<String, String> changed, String key, double otherwise) {
    return changed.containsKey(key) ? Double.parseDouble(changed.get(key)) : otherwise;
  }
}
