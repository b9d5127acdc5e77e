package io.jobfit.core.phases;

import io.jobfit.core.settings.Codec;

/** How well some data compresses: its size after one codec, beside its size before. */
public record Compression(Codec codec, double ratio) {
  public static final Compression TYPICAL =
      new Compression(Codec.DEFLATE, Codec.DEFLATE.typicalRatio());

  /** Carries the ratio over as a power, so that data that does not compress never starts to. */
  public double ratioWith(Codec other) {
    return other == codec
        ? ratio
        : Math.pow(ratio, Math.log(other.typicalRatio()) / Math.log(codec.typicalRatio()));
  }
}
