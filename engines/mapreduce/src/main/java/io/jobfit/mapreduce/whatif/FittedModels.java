package io.jobfit.mapreduce.whatif;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Settings;
import java.util.IdentityHashMap;
import java.util.Optional;

/** The models of one cluster's runs, for forecasters that share evidence. Each is fitted once. */
public final class FittedModels {
  private final ClusterContext context;
  private final IdentityHashMap<Run, Optional<JobModel>> fitted = new IdentityHashMap<>();

  public FittedModels(ClusterContext context) {
    this.context = context;
  }

  IntervalScale scale(Run run) {
    return context.calibration(run.executionEngine()).scale();
  }

  /** A run without a configuration is taken to have had these settings, so it is fitted anew. */
  Optional<JobModel> of(Run run, Settings assumed) {
    return run.conf() == null
        ? fit(run, assumed)
        : fitted.computeIfAbsent(run, same -> fit(same, assumed));
  }

  private Optional<JobModel> fit(Run run, Settings assumed) {
    return Observation.of(run, assumed).map(observed -> new JobModel(observed, context));
  }
}
