package io.jobfit.core.cost;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Some usage, and its price where one is known.
 *
 * @param unpricedGbHours on clusters without a price, which {@code usd} lacks
 */
public record Spend(
    Usage usage,
    @Nullable Double usd,
    @Nullable Double avoidableUsd,
    @Nullable Double savedUsd,
    double unpricedGbHours)
    implements Serializable {
  public static final Spend NONE = new Spend(Usage.NONE, null, null, null, 0);

  public Spend plus(Spend other) {
    return new Spend(
        usage.plus(other.usage),
        sum(usd, other.usd),
        sum(avoidableUsd, other.avoidableUsd),
        sum(savedUsd, other.savedUsd),
        unpricedGbHours + other.unpricedGbHours);
  }

  private static @Nullable Double sum(@Nullable Double a, @Nullable Double b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return a + b;
  }
}
