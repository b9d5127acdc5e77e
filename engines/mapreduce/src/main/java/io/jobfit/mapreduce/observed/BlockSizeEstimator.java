package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.Arrays;

/**
 * Explains a size that many maps read and that no split setting gives. Files keep the block size
 * that they were written with, and object stores make one up. The old API also cuts by a requested
 * map count, which Hadoop overwrites with the real one before it saves the configuration.
 */
final class BlockSizeEstimator {
  private BlockSizeEstimator() {}

  /** The size of the input's blocks. */
  static double bytes(Observation observed, SplitRule rule) {
    double configured = configuredBlockBytes(observed.conf());
    boolean cutsAtBlocks = rule == SplitRule.NEW_API || rule == SplitRule.OLD_API;
    double common = cutsAtBlocks ? unexplainedBytes(observed) : 0;
    if (common == 0) {
      return configured;
    }
    if (looksLikeABlock(common)) {
      return nearestPowerOfTwo(common);
    }
    // Without a count of the files, a requested count cannot be told from an odd block size.
    boolean unclear = rule == SplitRule.OLD_API && observed.settings().get(Setting.INPUT_FILES) < 1;
    return unclear ? Math.min(configured, common) : configured;
  }

  /** The map count that the job asked for, if that decided its splits; or else 0. */
  static double requestedMaps(Observation observed) {
    double files = observed.settings().get(Setting.INPUT_FILES);
    if (files < 1 || files >= observed.mapCount() || SplitRule.of(observed) != SplitRule.OLD_API) {
      return 0;
    }
    double common = unexplainedBytes(observed);
    // A requested count splits every file, so a larger map shows that the others read equal files.
    boolean cutAll = common > 0 && observed.maps().max(Tasks::inputBytes) < 1.2 * common;
    return cutAll && !looksLikeABlock(common) && common < configuredBlockBytes(observed.conf())
        ? Math.rint(observed.inputBytes() / common)
        : 0;
  }

  /** The median map's input, if another read as much and no split setting says why; or else 0. */
  private static double unexplainedBytes(Observation observed) {
    double[] sizes = observed.sortedMapBytes();
    double median = sizes[sizes.length / 2];
    boolean repeats =
        Arrays.stream(sizes).filter(size -> Math.abs(size - median) <= 0.01 * median).count() >= 2;
    double max = observed.settings().get(Setting.SPLIT_MAX_BYTES);
    // The old API ignores the largest size.
    boolean setByKey =
        observed.settings().get(Setting.SPLIT_MIN_BYTES) > 0.9 * median
            || (observed.newApi(TaskType.MAP) && max > 0 && max < 1.1 * median);
    return repeats && !setByKey ? median : 0;
  }

  private static boolean looksLikeABlock(double bytes) {
    return bytes >= 1 << 20 && Math.abs(bytes - nearestPowerOfTwo(bytes)) <= 0.01 * bytes;
  }

  private static double nearestPowerOfTwo(double bytes) {
    return Math.pow(2, Math.rint(Math.log(bytes) / Math.log(2)));
  }

  private static double configuredBlockBytes(JobConf conf) {
    String text = conf.text("dfs.blocksize", "dfs.block.size");
    if (text == null || !text.matches("[1-9]\\d{0,15}[kKmMgG]?")) {
      return 128 << 20;
    }
    int power = "kmg".indexOf(Character.toLowerCase(text.charAt(text.length() - 1))) + 1;
    return Double.parseDouble(text.replaceAll("\\D", "")) * Math.pow(1024, power);
  }
}
