/** Finds the best settings within the safety limits, and then the fewest changes that get there. */
package io.jobfit.core.search;
