package io.jobfit.dag.run;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A data set that the program asked to keep in its executors.
 *
 * @param spillsToDisk whether what does not fit in memory goes to disk, or else is computed again
 * @param memoryBytes the most that it held in memory; null if the log does not show it
 * @param partitionsInMemory the most at once; null if the log does not show it
 * @param evictions the partitions that were dropped from memory, or did not fit, as far as the log
 *     shows
 */
public record Cache(
    int id,
    int partitions,
    boolean spillsToDisk,
    @Nullable Long memoryBytes,
    @Nullable Integer partitionsInMemory,
    int evictions)
    implements Serializable {}
