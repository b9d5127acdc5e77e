package io.jobfit.dag.engine;

import io.jobfit.core.search.SearchDimension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The round values that a search tries. */
public final class SearchValues {
  private static final int[] STEPS = {10, 12, 16, 20, 25, 32, 40, 50, 64, 80};

  private SearchValues() {}

  /** Ascending, between these bounds, with the bounds and the present value. */
  public static List<Integer> counts(int least, int present, int most) {
    IntStream round =
        IntStream.of(1, 10, 100, 1000, 10_000)
            .flatMap(power -> IntStream.of(STEPS).map(step -> step * power));
    return IntStream.concat(
            IntStream.concat(IntStream.of(0, 1, 2, 3, 4, 5, 6, 8, least, most), round)
                .filter(count -> count >= least && count <= most),
            IntStream.of(present))
        .distinct()
        .sorted()
        .boxed()
        .toList();
  }

  /**
   * A dimension whose present value changes nothing. A search comes to the same option after the
   * same values many times, so it is worked out once. For one thread.
   */
  public static <T> SearchDimension<Overrides> dimension(
      List<T> options,
      T present,
      BiFunction<T, Overrides, Overrides> set,
      SearchDimension.Role role) {
    int keep = options.indexOf(present);
    Map<Map.Entry<Integer, Overrides>, Overrides> known = new HashMap<>();
    return new SearchDimension<>(
        options.size(),
        keep,
        (option, soFar) ->
            option == keep
                ? soFar
                : known.computeIfAbsent(
                    Map.entry(option, soFar), same -> set.apply(options.get(option), soFar)),
        role);
  }
}
