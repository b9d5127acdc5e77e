package io.jobfit.core.search;

import io.jobfit.core.settings.Changes;
import java.util.function.BiFunction;

/**
 * One dimension of the search. It may set several keys, and may depend on the knobs before it.
 *
 * @param options how many positions it has, in an order in which neighbours are alike
 * @param keep the position that changes nothing
 * @param turn adds a position's changes to those so far
 */
record Knob(int options, int keep, BiFunction<Integer, Changes, Changes> turn) {}
