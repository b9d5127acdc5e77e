package io.jobfit.core.sizing;

import io.jobfit.core.engine.WorkloadSimulator;
import java.util.List;
import java.util.Optional;

/** A job or script whose time can be predicted on any cluster. Thread-safe. */
public interface Sizable {
  /**
   * One job's time.
   *
   * @param runNoise the deviation, in the logarithm, that each run has by itself
   * @param modelError the deviation that all jobs share, as they share the model and the node type
   */
  record Time(double seconds, double runNoise, double modelError, boolean atLeast) {}

  /** The job on one cluster, with its settings chosen. */
  interface Placed {
    EvidenceLevel evidence();

    List<String> assumed();

    /** The scale is relative to the input that the job was made for. */
    Time time(int stage, double scale);

    /** The stage's demand on a shared cluster, so that alone it would take so long. */
    WorkloadSimulator.Load load(
        WorkloadSimulator simulator, int stage, double scale, double seconds);

    Candidate.JobPlan plan();
  }

  /** Why a job cannot run on a cluster. */
  final class CannotRunException extends Exception {
    private static final long serialVersionUID = 1L;

    public CannotRunException(String reason) {
      super(reason, null, false, false);
    }
  }

  /** With the best settings that are known for this cluster. */
  Placed place(ClusterShape target) throws CannotRunException;

  /** On the cluster that it ran on, as it is set; empty if it never ran. */
  Optional<Placed> today(int nodes);

  /**
   * Searches for settings that suit this cluster. Running the result makes them known to {@link
   * #place}, so that searches can run side by side and still be learned from in one order.
   */
  default Runnable tune(ClusterShape target) {
    return () -> {};
  }
}
