package io.jobfit.core.whatif;

import io.jobfit.core.advice.Recommendation.Estimate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A prediction, with the figures behind it.
 *
 * @param totals the engine's own figures for the whole job, by their name in JSON; null if unknown
 * @param tasks how many there are of each type, by the same kind of name
 * @param meanTasks the figures of the mean task of each type; null for a type that the job lacks
 * @param memoryRisk why a task could run out of memory; null if none could
 * @param evidenceRuns how many runs it rests on
 */
public record WhatIfAnswer(
    Estimate estimate,
    int nodes,
    Map<String, @Nullable Double> totals,
    Map<String, Integer> tasks,
    Map<String, @Nullable Map<String, Double>> meanTasks,
    @Nullable String memoryRisk,
    int evidenceRuns,
    List<String> notes) {}
