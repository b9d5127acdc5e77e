package io.jobfit.core.search;

import java.util.function.BiFunction;

/**
 * One dimension of the search. It may set several keys, and may depend on the dimensions before it.
 *
 * @param options how many positions it has, in an order in which neighbours are alike
 * @param keep the position that changes nothing
 * @param applyOption adds a position's changes to those so far
 */
public record SearchDimension<C>(
    int options, int keep, BiFunction<Integer, C, C> applyOption, Role role) {
  /** How a position is chosen among those that score alike. */
  public enum Role {
    /** The nearest to the present value. */
    PLAIN,
    /** The smallest, since an unused buffer only hides how much memory a task needs. */
    BUFFER,
    /** Whichever suits the other dimensions. */
    MEMORY
  }
}
