package io.jobfit.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecursiveRandomSearchTest {
  private static final int[] SPACE = {30, 30, 30, 30};

  @Property(seed = "1", tries = 50)
  void findsTheBottomOfABowlInAThousandthOfTheSpace(
      @ForAll @IntRange(max = 29) int bottom, @ForAll long seed) {
    ToDoubleFunction<int[]> bowl =
        point -> Arrays.stream(point).map(x -> (x - bottom) * (x - bottom)).sum();
    assertThat(
            bowl.applyAsDouble(RecursiveRandomSearch.minimize(SPACE, new int[4], bowl, seed, 800)))
        .isLessThanOrEqualTo(3);
  }

  @Test
  void leavesALocalMinimumForABetterOne() {
    ToDoubleFunction<int[]> twoValleys =
        point ->
            Math.min(5 + point[0] + point[1], Math.abs(point[0] - 24) + Math.abs(point[1] - 24));
    assertThat(RecursiveRandomSearch.minimize(SPACE, new int[4], twoValleys, 1, 800))
        .startsWith(24, 24);
  }

  @Test
  void staysAtTheStartWhenAllElseIsForbidden() {
    int[] start = {3, 4, 5, 6};
    ToDoubleFunction<int[]> walls =
        point -> Arrays.equals(point, start) ? 1 : Double.POSITIVE_INFINITY;
    assertThat(RecursiveRandomSearch.minimize(SPACE, start, walls, 1, 800)).isEqualTo(start);
  }
}
