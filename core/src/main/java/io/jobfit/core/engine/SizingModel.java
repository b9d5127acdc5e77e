package io.jobfit.core.engine;

import io.jobfit.core.run.JobRun;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.SettingsSpace;
import io.jobfit.core.sizing.Sizable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job or script with history, as a sizing query moves it to other inputs and clusters. */
public interface SizingModel<R extends JobRun> {
  /**
   * The cluster that it ran on.
   *
   * @param scheduler such as YARN. Only jobs of one scheduler can share a cluster
   * @param share of the cluster, that the job could use
   */
  record CurrentCluster(
      int nodes, @Nullable String nodeType, String description, String scheduler, double share) {}

  /** The run that each stage starts from, the longest first. */
  List<R> stages();

  CurrentCluster cluster();

  /** A run's input, as a multiple of that of this stage's baseline. */
  double inputRatioTo(R run, int stage);

  /**
   * A listed input, as a multiple of what one execution read. Empty if the history does not show
   * that.
   */
  OptionalDouble inputRatioTo(InputLayout input, List<R> execution);

  /** With so many times the input. */
  SizingModel<R> scaled(double inputScale);

  /** With its tasks cut from these files. */
  SizingModel<R> reading(InputLayout input);

  /** As if nothing else had run at the same time. */
  SizingModel<R> unshared();

  /**
   * Makes it ready to be placed.
   *
   * @param timedStages those that the workload runs; settings must suit the script's others too
   */
  Sizable sizable(
      String name,
      Set<Integer> timedStages,
      SettingsSpace.TuningOptions options,
      NodeEvidence evidence);
}
