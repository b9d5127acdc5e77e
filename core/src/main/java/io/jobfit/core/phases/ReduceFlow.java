package io.jobfit.core.phases;

/**
 * What one reducer gets and writes.
 *
 * @param records fetched from the maps
 * @param groups its distinct keys
 * @param writtenBytes uncompressed
 * @param maps the map outputs that it fetches
 * @param hosts the nodes that hold them
 */
public record ReduceFlow(
    double records, double groups, double writtenBytes, double maps, double hosts) {}
