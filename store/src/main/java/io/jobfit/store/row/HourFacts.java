package io.jobfit.store.row;

import io.jobfit.core.codec.Encoded;
import java.io.Serializable;
import java.util.List;

/**
 * The facts of all runs of one engine that started in one hour on one cluster.
 *
 * @param key the cluster, engine and hour
 * @param digest of those runs together
 */
public record HourFacts(List<String> key, long digest, Encoded facts) implements Serializable {}
