package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.engine.FittedJob;
import java.util.ArrayList;
import java.util.List;

/** What one change of a recommendation saves in a run, on top of the changes before it. */
public record ChangeEffect(Change change, double secondsSaved, double gbSecondsSaved) {
  static <C> List<ChangeEffect> of(FittedJob<C> job, List<Change> changes) {
    List<ChangeEffect> steps = new ArrayList<>();
    Estimate before = job.estimate(job.unchanged());
    for (Change change : changes) {
      Estimate after = job.estimate(job.valuesOf(changes.subList(0, steps.size() + 1)));
      steps.add(
          new ChangeEffect(
              change, before.seconds() - after.seconds(), before.gbSeconds() - after.gbSeconds()));
      before = after;
    }
    return steps;
  }
}
