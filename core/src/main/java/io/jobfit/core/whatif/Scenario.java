package io.jobfit.core.whatif;

import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.observed.Overrides;
import io.jobfit.core.settings.Settings;

/**
 * A hypothetical run, with nothing left open.
 *
 * @param inputScale its input, as a multiple of that of the model's own run
 */
public record Scenario(
    Settings settings, int reducers, double inputScale, Cluster cluster, Overrides statistics) {}
