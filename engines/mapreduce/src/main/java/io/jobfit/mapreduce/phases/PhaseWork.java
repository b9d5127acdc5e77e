package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.profile.CostFactor;

/** Receives what a task does, in the units that the cost factors price. */
@FunctionalInterface
public interface PhaseWork {
  void add(Phase phase, CostFactor factor, double units);
}
