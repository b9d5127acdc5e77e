package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.settings.Settings;

/**
 * A hypothetical run, with nothing left open.
 *
 * @param inputScale its input, as a multiple of that of the model's own run
 */
public record ResolvedQuestion(
    Settings settings,
    int reducers,
    double inputScale,
    Cluster cluster,
    StatisticOverrides statistics) {}
