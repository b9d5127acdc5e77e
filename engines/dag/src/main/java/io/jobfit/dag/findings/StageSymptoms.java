package io.jobfit.dag.findings;

import io.jobfit.core.text.Quantity;
import io.jobfit.dag.model.TaskTime;
import io.jobfit.dag.run.ScannedFiles;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The faults that one stage's totals show. */
final class StageSymptoms {
  private static final double MB = 1 << 20;
  private static final double MUCH_GARBAGE_COLLECTION = 0.1;
  private static final int MANY_TASKS = 50;
  private static final int MANY_WAVES = 4;
  private static final double TINY_TASK_MS = 500;
  private static final double TINY_TASK_BYTES = 8 * MB;
  private static final double LONG_TASK_SECONDS = 5;
  private static final int MANY_FILES = 100;
  private static final double SMALL_FILE_BYTES = MB;

  private final Stage stage;
  private final TaskTotals totals;
  private final Occupancy occupancy;
  private final @Nullable TaskTime modelled;

  /** The model's mean task is null if the run has no model. */
  StageSymptoms(Stage stage, Occupancy occupancy, @Nullable TaskTime modelled) {
    this.stage = stage;
    this.totals = stage.succeeded();
    this.occupancy = occupancy;
    this.modelled = modelled;
  }

  Stream<Symptom> all() {
    return totals.count() == 0
        ? Stream.empty()
        : Stream.of(
                garbageCollection(),
                spills(),
                smallFiles().or(this::tooManyPartitions),
                tooFewPartitions())
            .flatMap(Optional::stream);
  }

  private Optional<Symptom> garbageCollection() {
    double share = totals.gcMs() / Math.max(1.0, (double) totals.runMs());
    return share < MUCH_GARBAGE_COLLECTION
        ? Optional.empty()
        : ofTaskTime(
            Fault.GARBAGE_COLLECTION,
            (double) totals.gcMs(),
            "garbage collection takes %s of the tasks' time".formatted(Quantity.percent(share)));
  }

  /** The log does not time spills, so their cost is the model's. */
  private Optional<Symptom> spills() {
    if (totals.diskSpillBytes() == 0) {
      return Optional.empty();
    }
    String what =
        "its %s spill %s from memory, which is %s on disk"
            .formatted(
                Quantity.count(totals.count(), "task"),
                Quantity.bytes((double) totals.memorySpillBytes()),
                Quantity.bytes((double) totals.diskSpillBytes()));
    if (modelled != null) {
      return ofTaskTime(Fault.SPILLS, modelled.spillMs() * totals.count(), what);
    }
    return occupancy.matters(Occupancy.seconds(stage))
        ? Optional.of(
            new Symptom(Fault.SPILLS, stage, null, 0, Symptom.title(stage) + ": " + what + "."))
        : Optional.empty();
  }

  /** So little is read from each that nearly all of the time goes to opening them. */
  private Optional<Symptom> smallFiles() {
    ScannedFiles files = stage.scannedFiles();
    if (files == null || files.count() < MANY_FILES || files.meanBytes() >= SMALL_FILE_BYTES) {
      return Optional.empty();
    }
    return ofTaskTime(
        Fault.SMALL_FILES,
        (double) totals.durationMs() * (1 - files.meanBytes() / SMALL_FILE_BYTES),
        "it reads %s of %s on average"
            .formatted(Quantity.count(files.count(), "file"), Quantity.bytes(files.meanBytes())));
  }

  /** What the quickest tenth of the tasks take is what a task costs with no data. */
  private Optional<Symptom> tooManyPartitions() {
    double slots = occupancy.slots(stage);
    double meanMs = totals.durationMs() / (double) totals.count();
    double meanBytes = totals.readBytes() / (double) totals.count();
    double[] sorted =
        stage.tasks().stream()
            .filter(Task::succeeded)
            .mapToDouble(task -> (double) task.metrics().durationMs())
            .sorted()
            .toArray();
    if (totals.count() < Math.max(MANY_TASKS, MANY_WAVES * slots)
        || meanMs > TINY_TASK_MS
        || meanBytes > TINY_TASK_BYTES
        || sorted.length == 0) {
      return Optional.empty();
    }
    return ofTaskTime(
        Fault.TOO_MANY_PARTITIONS,
        (totals.count() - slots) * sorted[sorted.length / 10],
        "its %s read %s and take %d ms on average"
            .formatted(
                Quantity.count(totals.count(), "task"),
                Quantity.bytes(meanBytes),
                Math.round(meanMs)));
  }

  private Optional<Symptom> tooFewPartitions() {
    double slots = occupancy.slots(stage);
    double meanSeconds = totals.durationMs() / 1000.0 / totals.count();
    if (stage.attempt() > 0
        || 2L * stage.partitions() > Math.round(slots)
        || meanSeconds < LONG_TASK_SECONDS) {
      return Optional.empty();
    }
    double seconds = meanSeconds * (1 - stage.partitions() / slots) * occupancy.shareAlone(stage);
    return Optional.of(
        new Symptom(
            Fault.TOO_FEW_PARTITIONS,
            stage,
            seconds,
            seconds * slots,
            "%s: it has %s of %s, while %d slots are there."
                .formatted(
                    Symptom.title(stage),
                    Quantity.count(stage.partitions(), "task"),
                    Quantity.seconds(meanSeconds),
                    Math.round(slots))));
  }

  private Optional<Symptom> ofTaskTime(Fault fault, double taskMs, String what) {
    double seconds = Math.min(Occupancy.seconds(stage), taskMs / 1000 / occupancy.slotsUsed(stage));
    return Optional.of(
        new Symptom(
            fault, stage, seconds, taskMs / 1000, Symptom.title(stage) + ": " + what + "."));
  }
}
