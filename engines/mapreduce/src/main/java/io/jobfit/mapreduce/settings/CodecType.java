package io.jobfit.mapreduce.settings;

import java.util.Locale;

/**
 * Kinds of codec, with their typical compression ratios, and costs relative to Hadoop's default.
 * These only carry a measurement from one codec over to another, or stand in when there is none.
 */
public enum CodecType {
  /** Hadoop's default, and gzip. */
  DEFLATE(1, 1, 0.3),
  /** Snappy, LZ4 and LZO. */
  FAST(0.06, 0.3, 0.5),
  ZSTANDARD(0.25, 0.4, 0.3),
  BZIP2(4, 8, 0.22);

  public static final String DEFAULT_CLASS = "org.apache.hadoop.io.compress.DefaultCodec";

  private final double compressCost;
  private final double uncompressCost;
  private final double typicalRatio;

  CodecType(double compressCost, double uncompressCost, double typicalRatio) {
    this.compressCost = compressCost;
    this.uncompressCost = uncompressCost;
    this.typicalRatio = typicalRatio;
  }

  public static CodecType ofClass(String className) {
    String name = className.toLowerCase(Locale.ROOT);
    if (name.contains("snappy") || name.contains("lz4") || name.contains("lzo")) {
      return FAST;
    }
    if (name.contains("zstandard") || name.contains("zstd")) {
      return ZSTANDARD;
    }
    return name.contains("bzip2") ? BZIP2 : DEFLATE;
  }

  public double compressCost() {
    return compressCost;
  }

  public double uncompressCost() {
    return uncompressCost;
  }

  public double typicalRatio() {
    return typicalRatio;
  }
}
