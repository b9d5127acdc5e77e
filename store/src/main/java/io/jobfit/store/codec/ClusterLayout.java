package io.jobfit.store.codec;

import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.DeclaredPrice;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import java.io.IOException;

/** The fields of a cluster's declaration, in their stored order. */
final class ClusterLayout {
  private ClusterLayout() {}

  static void writeSpec(Encoder out, ClusterSpec spec) throws IOException {
    Encoder.FieldWriter<Integer> integer = (to, value) -> to.number(value);
    out.text(spec.name());
    out.optional(spec.nodes(), integer);
    out.optional(spec.memoryMb(), integer);
    out.optional(spec.vcores(), integer);
    out.optional(spec.nodeType(), Encoder::text);
    out.optional(spec.mapSlots(), integer);
    out.optional(spec.reduceSlots(), integer);
    out.optional(spec.taskHeapMb(), integer);
    out.optional(spec.price().usdPerGbHour(), Encoder::real);
    out.optional(spec.price().usdPerVcoreHour(), Encoder::real);
    out.optional(spec.price().usdPerMonth(), Encoder::real);
  }

  static ClusterSpec readSpec(Decoder in) throws IOException {
    return new ClusterSpec(
        in.text(),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::text),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.optional(Decoder::integer),
        in.version() < 2
            ? DeclaredPrice.NONE
            : new DeclaredPrice(
                in.optional(Decoder::real),
                in.optional(Decoder::real),
                in.optional(Decoder::real)));
  }

  static void writeCalibration(Encoder out, Calibration calibration) throws IOException {
    out.text(calibration.executionEngine());
    writeScale(out, calibration.scale());
    out.map(calibration.withoutUnit(), Encoder::text, ClusterLayout::writeScale);
  }

  static Calibration readCalibration(Decoder in) throws IOException {
    return new Calibration(
        in.text(), readScale(in), in.map(Decoder::text, ClusterLayout::readScale));
  }

  private static void writeScale(Encoder out, IntervalScale scale) throws IOException {
    out.real(scale.firstRunNoise()).real(scale.runNoise());
    out.real(scale.modelError()).real(scale.testedModelError());
  }

  private static IntervalScale readScale(Decoder in) throws IOException {
    return new IntervalScale(in.real(), in.real(), in.real(), in.real());
  }
}
