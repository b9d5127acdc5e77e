package io.jobfit.mapreduce.observed;

import io.jobfit.core.run.Submitter;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.KeptKeys;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a job's input is cut into maps. History has no file list, so the layout is inferred from the
 * sizes that the maps read: those at the split size are whole splits, and the others end a file.
 */
public final class Splits {
  /** No more are counted, so a question that reaches this is refused. */
  public static final int MOST_MAPS = 2_000_000;

  /** Hadoop lets a file's last split run over by a tenth. */
  private static final double SLOP = 0.1;

  /** A map that read this share of a split's size read a whole split. */
  private static final double WHOLE = 0.97;

  /**
   * The maps of one run.
   *
   * @param taskScale a mean map's input relative to the observed one
   * @param fullShare a whole split relative to the mean one, if only the last is smaller; else 1
   */
  public record SplitPlan(int maps, double taskScale, double fullShare) {
    /** The largest map's input relative to the largest one observed, or a little more. */
    public double largestScale() {
      return taskScale * fullShare;
    }
  }

  private final SplitRule rule;
  private final @Nullable InputLayout input;
  private final Settings observed;
  private final int maps;
  private final double totalBytes;
  private final double blockBytes;

  /** A combining format adds pieces until a split reaches its limit, and here those were blocks. */
  private final boolean combinesBlocks;

  private final double limitBytes;

  /** A table is read in so many ranges or regions, whatever its size. */
  private final boolean fixedCount;

  /** The least maximum split that a combining format accepts. */
  private final double leastMaxBytes;

  private final int wholeSplits;
  private final int unsplit;
  private final double unsplitBytes;
  private final double files;

  /** Of a job with a mapper for each input, Hadoop counts the files of only one. */
  private final int uncountedInputs;

  public Splits(Observation observation) {
    this(observation, null);
  }

  /** With an input given, its files decide the maps in place of the run's. */
  public Splits(Observation observation, @Nullable InputLayout input) {
    this.input = input;
    JobConf conf = observation.conf();
    double[] sizes = observation.sortedMapBytes();
    observed = observation.settings();
    maps = observation.mapCount();
    totalBytes = observation.inputBytes();
    rule = SplitRule.of(observation);
    fixedCount = !observation.readsFiles() && observation.inputRecords() > maps;
    leastMaxBytes =
        rule == SplitRule.COMBINING || rule == SplitRule.OPAQUE ? leastMaxBytes(observation) : 0;
    double median = sizes[sizes.length / 2];
    blockBytes =
        input != null && input.blockBytes() > 0
            ? (double) input.blockBytes()
            : BlockSizeEstimator.bytes(observation, rule);
    double max = observed.get(Setting.SPLIT_MAX_BYTES);
    combinesBlocks =
        rule == SplitRule.COMBINING && max > blockBytes && median >= WHOLE * inBlocks(max);
    limitBytes = limit(observed, 1);
    boolean combining = rule == SplitRule.COMBINING || rule == SplitRule.PIG;
    double least = limitBytes * (combining ? 0.8 : WHOLE);
    double most = limitBytes * (combining ? 2 : 1.15) + (256 << 10);
    // The maps that were timed stand for all.
    double each = maps / (double) sizes.length;
    wholeSplits =
        (int)
            (each
                * (double)
                    Arrays.stream(sizes).filter(size -> size >= least && size <= most).count());
    unsplit = (int) (each * (double) Arrays.stream(sizes).filter(size -> size > most).count());
    unsplitBytes = each * Arrays.stream(sizes).filter(size -> size > most).sum();
    uncountedInputs =
        conf.entry(KeptKeys.MAPPERS_BY_INPUT.toArray(String[]::new)) == null
            ? 0
            : conf.inputs().split(",", -1).length - 1;
    double ends = Math.max(1, maps - wholeSplits - unsplit);
    double listed = observed.get(Setting.INPUT_FILES);
    files =
        combining || listed < 1
            ? ends
            : Math.max(1, Math.min(listed + uncountedInputs, maps) - unsplit);
  }

  /** Hive takes the plain minimum for each of the two that is not set. */
  private static double leastMaxBytes(Observation observation) {
    double unset =
        observation.run().submitter() == Submitter.HIVE
            ? observation.settings().get(Setting.SPLIT_MIN_BYTES)
            : 0;
    return Stream.of(".per.node", ".per.rack")
        .mapToDouble(
            per ->
                observation
                    .conf()
                    .number(
                        0,
                        "mapreduce.input.fileinputformat.split.minsize" + per,
                        "mapred.min.split.size" + per))
        .map(least -> least > 0 ? least : unset)
        .max()
        .orElseThrow();
  }

  public double leastMaxBytes() {
    return leastMaxBytes;
  }

  /** Whether the run shows that a setting decides its splits. Only then is another size advised. */
  public boolean adjustable() {
    return input == null
        && rule != SplitRule.OPAQUE
        && wholeSplits >= 2
        && unsplit == 0
        && files < maps;
  }

  /** MultipleInputs often saves no file count, so more input in small files may be more files. */
  public boolean guessesFiles() {
    return input == null
        && uncountedInputs > 0
        && wholeSplits == 0
        && observed.get(Setting.INPUT_FILES) < 1
        && rule != SplitRule.OPAQUE;
  }

  public double splitBytes() {
    return limitBytes;
  }

  /** The fewest settings that give splits of this size, or as near as the format allows. */
  public Changes sized(double bytes) {
    Changes changes = Changes.NONE;
    double max = observed.get(Setting.SPLIT_MAX_BYTES);
    double min = observed.get(Setting.SPLIT_MIN_BYTES);
    return switch (rule) {
      case PIG -> changes.with(Setting.PIG_SPLIT_BYTES, bytes);
      case COMBINING -> changes.with(Setting.SPLIT_MAX_BYTES, bytes);
      case OLD_API -> changes.with(Setting.SPLIT_MIN_BYTES, bytes);
      case NEW_API -> {
        if (bytes > blockBytes || min > bytes) {
          changes = changes.with(Setting.SPLIT_MIN_BYTES, bytes);
        }
        boolean decidedByMin = changes.has(Setting.SPLIT_MIN_BYTES) && bytes >= blockBytes;
        yield decidedByMin || max == bytes ? changes : changes.with(Setting.SPLIT_MAX_BYTES, bytes);
      }
      case OPAQUE -> changes;
    };
  }

  /** A size that leaves the same number of maps, none of them much larger, changes nothing. */
  public SplitPlan cut(Settings settings, double inputScale) {
    double limit = limit(settings, inputScale);
    SplitPlan cut = cut(limit, settings, inputScale);
    if (limit == limitBytes) {
      return cut;
    }
    SplitPlan unchanged = cut(limitBytes, settings, inputScale);
    return cut.maps() == unchanged.maps() && limit < (1 + SLOP) * limitBytes ? unchanged : cut;
  }

  private SplitPlan cut(double limit, Settings settings, double inputScale) {
    if (input != null) {
      boolean combining = rule == SplitRule.COMBINING || rule == SplitRule.PIG;
      double splits = input.splits(limit, SLOP);
      int count =
          (int)
              Math.min(
                  MOST_MAPS,
                  combining ? Math.min(splits, Math.ceil(input.bytes() / limit)) : splits);
      return new SplitPlan(count, inputScale * maps / count, 1);
    }
    if (fixedCount) {
      return new SplitPlan(maps, inputScale, 1);
    }
    double fileScale = fileScale(settings);
    if (fileScale == 1) {
      return cut(limit, inputScale);
    }
    SplitPlan some = cut(limit, inputScale / fileScale);
    int count = (int) Math.max(1, Math.min(MOST_MAPS, Math.rint(some.maps() * fileScale)));
    return new SplitPlan(count, inputScale * maps / count, 1);
  }

  /** The file count relative to the run's, if both are known and each file is split alone. */
  private double fileScale(Settings settings) {
    double asked = settings.get(Setting.INPUT_FILES);
    double seen = observed.get(Setting.INPUT_FILES);

    return asked == seen
            || asked < 1
            || seen < 1
            || (rule != SplitRule.NEW_API && rule != SplitRule.OLD_API && uncountedInputs == 0)
        ? 1
        : (asked + uncountedInputs) / (seen + uncountedInputs);
  }

  /** For input in as many files as the run's. */
  private SplitPlan cut(double limit, double inputScale) {
    if (inputScale == 1 && limit == limitBytes) {
      return new SplitPlan(maps, 1, 1);
    }
    double count;
    double fullShare = 1;
    double splittable = (totalBytes - unsplitBytes) * inputScale;
    if (rule == SplitRule.OPAQUE) {
      count = Math.round(maps * inputScale);
    } else if (unsplit >= maps) {
      count = maps;
    } else if (files == 1 && unsplit == 0) {
      count = Math.max(1, Math.ceil(splittable / (limit * overshoot()) - SLOP));
      fullShare = Math.max(1, limit * count / splittable);
    } else if (wholeSplits == 0) {
      count =
          unsplit
              + (maps - unsplit)
                  * Math.max(1, Math.ceil(splittable / (maps - unsplit) / limit - SLOP));
    } else {
      double lostToEnds = maps - unsplit - (totalBytes - unsplitBytes) / (limitBytes * overshoot());
      count = unsplit + Math.max(files, Math.rint(splittable / (limit * overshoot()) + lostToEnds));
    }
    int tasks = (int) Math.max(1, Math.min(MOST_MAPS, count));
    return new SplitPlan(tasks, inputScale * maps / tasks, tasks == 1 ? 1 : fullShare);
  }

  /** Readers run past a split's end, and combining formats add whole blocks. */
  private double overshoot() {
    return wholeSplits == 0
        ? 1
        : Math.max(1, (totalBytes - unsplitBytes) / (maps - unsplit) / limitBytes);
  }

  private double limit(Settings settings, double inputScale) {
    double min = settings.get(Setting.SPLIT_MIN_BYTES);
    double max = settings.get(Setting.SPLIT_MAX_BYTES);
    double pig = settings.get(Setting.PIG_SPLIT_BYTES);
    double plain = Math.max(min, max > 0 ? Math.min(max, blockBytes) : blockBytes);
    return switch (rule) {
      case NEW_API -> plain;
      case OLD_API ->
          Math.max(min, Math.min(blockBytes, requestedSplitBytes(settings, inputScale)));
      case COMBINING -> {
        double asked = max > 0 ? max : Math.max(totalBytes, 1);
        yield combinesBlocks && asked > blockBytes ? inBlocks(asked) : asked;
      }
      case PIG -> Math.max(pig > 0 ? pig : blockBytes, plain);
      case OPAQUE -> blockBytes;
    };
  }

  /** The run's own saved configuration has the resulting map count, and not the requested one. */
  private double requestedSplitBytes(Settings settings, double inputScale) {
    double requested = settings.get(Setting.WISHED_MAPS);
    if (requested == maps && inputScale == 1) {
      requested = observed.get(Setting.WISHED_MAPS);
    }
    double bytes = input == null ? totalBytes * inputScale : (double) input.bytes();
    return requested >= 1 ? Math.max(1, bytes / requested) : Double.POSITIVE_INFINITY;
  }

  private double inBlocks(double bytes) {
    return Math.ceil(bytes / blockBytes) * blockBytes;
  }
}
