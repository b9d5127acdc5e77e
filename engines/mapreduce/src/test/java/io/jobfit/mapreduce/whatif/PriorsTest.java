package io.jobfit.mapreduce.whatif;

import static io.jobfit.mapreduce.profile.CostFactor.MAP_CPU_COST;
import static io.jobfit.mapreduce.profile.CostFactor.MERGE_CPU_COST;
import static io.jobfit.mapreduce.profile.CostFactor.NETWORK_COST;
import static io.jobfit.mapreduce.profile.CostFactor.SORT_CPU_COST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.trace.MeasuredCosts.Timing;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PriorsTest {
  /** The factor's prior beside its typical value, after one timing of its own. */
  private static double afterTiming(CostFactor factor, double timesTypical, double seconds) {
    Map<CostFactor, Timing> own =
        Map.of(factor, new Timing(factor.typicalNanos() * timesTypical, seconds));
    return new Priors(MapReduceClusterStats.NONE, own, Map.of()).nanos(factor)
        / factor.typicalNanos();
  }

  @Test
  void aHighCostCountsOnlyIfItWasTimedPastTheWarmUp() {
    assertThat(afterTiming(MERGE_CPU_COST, 10, 0.1)).isBetween(1.0, 1.1);
    assertThat(afterTiming(MERGE_CPU_COST, 10, 300)).isCloseTo(10, withinPercentage(1));
  }

  @Test
  void aLowCostAndTheUsersFunctionCountWithoutTheirWarmUpHoweverShortlyTheyWereTimed() {
    assertThat(afterTiming(MERGE_CPU_COST, 1, 0.5)).isCloseTo(0.5, withinPercentage(1));
    assertThat(afterTiming(MAP_CPU_COST, 1000, 0.5)).isCloseTo(500, withinPercentage(1));
  }

  @Test
  void aCostThatATaskPaysOnceKeepsItsWarmUp() {
    assertThat(afterTiming(CostFactor.CLEANUP_CPU_COST, 2, 0.2)).isCloseTo(2, withinPercentage(1));
  }

  @Test
  void aSlowSortOnTheOtherSideRaisesTheCostOfMergingButNotOfTheNetwork() {
    Map<CostFactor, Timing> maps =
        Map.of(SORT_CPU_COST, new Timing(4 * SORT_CPU_COST.typicalNanos(), 300));
    Priors reducers = new Priors(MapReduceClusterStats.NONE, Map.of(), maps);

    assertThat(reducers.nanos(MERGE_CPU_COST))
        .isCloseTo(2 * MERGE_CPU_COST.typicalNanos(), withinPercentage(1));
    assertThat(reducers.nanos(NETWORK_COST)).isEqualTo(NETWORK_COST.typicalNanos());
  }

  @Test
  void noTraceMakesADeviceSlowerThanAMachineCouldBe() {
    // 0.56 MB a second, for minutes.
    assertThat(afterTiming(NETWORK_COST, 220, 200) * NETWORK_COST.typicalNanos())
        .isLessThan(1e9 / 30e6);
  }
}
