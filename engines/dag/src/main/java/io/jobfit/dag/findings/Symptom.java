package io.jobfit.dag.findings;

import io.jobfit.core.findings.Finding;
import io.jobfit.dag.run.Stage;
import org.jspecify.annotations.Nullable;

/**
 * A fault as one run shows it.
 *
 * @param stage where it is worst; null if it concerns the whole run
 * @param seconds what it adds to the run's time; null if nothing, or unknown
 * @param slotSeconds the slots' time that it wastes; 0 if unknown
 */
record Symptom(
    Fault fault,
    @Nullable Stage stage,
    @Nullable Double seconds,
    double slotSeconds,
    String detail) {
  Finding toFinding(Occupancy slots, Remedies remedies) {
    Remedies.Remedy remedy = remedies.of(fault, stage);
    return new Finding(
        fault.kind,
        stage == null ? null : label(stage),
        remedy.fixType(),
        seconds,
        slotSeconds > 0 ? slots.gbSeconds(slotSeconds) : null,
        detail,
        remedy.text());
  }

  static String label(Stage stage) {
    return "stage " + stage.id();
  }

  /** For the start of a sentence. */
  static String title(Stage stage) {
    return "Stage " + stage.id() + (stage.name().isBlank() ? "" : " (" + stage.name() + ")");
  }
}
