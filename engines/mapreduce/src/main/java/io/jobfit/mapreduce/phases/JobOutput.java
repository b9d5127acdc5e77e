package io.jobfit.mapreduce.phases;

import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;

/** Writing to the distributed file system. History does not say how well output compresses. */
public final class JobOutput {
  private JobOutput() {}

  /** Stored size relative to uncompressed size. */
  public static double storedRatio(Settings settings) {
    return settings.on(Setting.COMPRESS_OUTPUT) ? CodecType.DEFLATE.typicalRatio() : 1;
  }

  static void write(double bytes, Settings settings, PhaseWork work) {
    if (settings.on(Setting.COMPRESS_OUTPUT)) {
      work.add(Phase.WRITE, CostFactor.OUTPUT_COMPRESS_CPU_COST, bytes);
    }
    work.add(Phase.WRITE, CostFactor.WRITE_HDFS_IO_COST, bytes * storedRatio(settings));
  }
}
