package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;

/**
 * The data that passes from maps to reducers.
 *
 * @param framedBytes a record's size in a spill file, uncompressed, with its two length fields
 * @param combinedFramedBytes the same after the combiner
 * @param combinesInReducer the old API's combiner also runs when a reducer merges from memory
 */
public record ShuffleData(
    double framedBytes,
    double combinedFramedBytes,
    CombinerCurve combiner,
    boolean combinesInReducer,
    Compression compression) {

  public double recordBytes(Settings settings) {
    return settings.on(Setting.COMBINER) ? combinedFramedBytes : framedBytes;
  }

  /** Stored size relative to uncompressed size. */
  public double storedRatio(Settings settings) {
    return settings.on(Setting.COMPRESS_MAP_OUTPUT)
        ? compression.ratioWith(settings.codec(), settings.on(Setting.COMBINER))
        : 1;
  }
}
