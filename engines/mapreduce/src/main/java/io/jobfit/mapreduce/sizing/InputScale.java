package io.jobfit.mapreduce.sizing;

import io.jobfit.contract.Probe;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.settings.CodecType;
import java.util.List;
import java.util.OptionalDouble;

/** Relates an input that was listed to the one that a job ran on. */
final class InputScale {
  private InputScale() {}

  /** A script's input is what its first stages read. */
  static OptionalDouble scale(InputLayout input, List<Observation> stages) {
    List<Observation> first =
        stages.stream()
            .filter(
                observed ->
                    stages.size() == 1
                        || !observed.run().lineage().traits().contains(Lineage.Trait.READS_STAGE))
            .toList();
    double stored = first.stream().mapToDouble(Observation::inputBytes).sum();
    if (stored <= 0) {
      return OptionalDouble.empty();
    }
    double scale = input.bytes() / stored;
    if (first.stream().allMatch(observed -> observed.run().profiled())) {
      double raw = first.stream().mapToDouble(InputScale::rawBytes).sum();
      double ratio = raw > 1.1 * stored ? stored / raw : CodecType.DEFLATE.typicalRatio();
      // A format may compress inside files whose names do not show it.
      boolean comparable = raw <= 1.1 * stored || input.compressedBytes() > 0;
      scale =
          comparable ? (input.bytes() + input.compressedBytes() * (1 / ratio - 1)) / raw : scale;
    }
    return OptionalDouble.of(Math.max(1e-6, Math.min(1e6, scale)));
  }

  private static double rawBytes(Observation observed) {
    double traced =
        observed
            .maps()
            .max(map -> map.probed(Probe.INPUT_RAW_BYTES) / Math.max(1, Tasks.inputBytes(map)));
    return Math.max(1, traced) * observed.inputBytes();
  }
}
