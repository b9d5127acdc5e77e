package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.settings.CodecType;

/**
 * How well some data compresses: its size after one codec, relative to its size before.
 *
 * <p>In sorted output, the records that a combiner would take out cost a codec next to nothing. So
 * the ratio changes when the combiner is turned on or off.
 *
 * @param combined whether the ratio is that of combined records
 * @param repeats the share of the records that the combiner takes out, or would
 */
public record Compression(CodecType codec, double ratio, boolean combined, double repeats) {
  /** What such a record takes once it is compressed, relative to another. */
  private static final double SIZE_OF_A_REPEAT = 0.1;

  /** A ratio that holds with the combiner and without. */
  public Compression(CodecType codec, double ratio) {
    this(codec, ratio, true, 0);
  }

  double ratioWith(CodecType other, boolean combines) {
    if (combines == combined) {
      return carried(ratio, other);
    }
    double uncombined = 1 - repeats * (1 - SIZE_OF_A_REPEAT);
    return combines
        ? carried(Math.min(1, ratio / uncombined), other)
        : carried(ratio, other) * uncombined;
  }

  /** Carries a ratio over as a power, so that data that does not compress never starts to. */
  private double carried(double own, CodecType other) {
    return other == codec
        ? own
        : Math.pow(own, Math.log(other.typicalRatio()) / Math.log(codec.typicalRatio()));
  }
}
