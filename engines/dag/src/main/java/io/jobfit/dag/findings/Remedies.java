package io.jobfit.dag.findings;

import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.run.Stage;
import org.jspecify.annotations.Nullable;

/** What to do about a fault, in one engine's terms. */
public interface Remedies {
  /** What has to change, and how. */
  record Remedy(FixType fixType, String text) {}

  /** The stage is null for a fault of the whole run. */
  Remedy of(Fault fault, @Nullable Stage stage);

  /** For a run, a task or an executor that ended for this cause. */
  Remedy of(Failure cause);
}
