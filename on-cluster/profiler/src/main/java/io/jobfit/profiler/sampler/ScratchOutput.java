package io.jobfit.profiler.sampler;

import io.jobfit.contract.SamplerSettings;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** Moves a job's output out of the way of the real one. */
final class ScratchOutput {
  private static final String NAMED_OUTPUTS =
      "^(mapreduce\\.multipleoutputs|mo)\\.namedOutput\\..*\\.format$";

  private ScratchOutput() {}

  /** Why setting the output folder would not move all of the job's output, or null if it would. */
  static @Nullable String obstacle(Configuration conf) {
    if (conf.get("hive.exec.plan") != null) {
      return "Hive writes where its plan says, and not to the job's output folder";
    }
    if (conf.get("pig.script.id") != null || conf.get("pig.pigContext") != null) {
      return "Pig writes where its script says, and not to the job's output folder";
    }
    boolean mapOnly = conf.getInt("mapreduce.job.reduces", 1) == 0;
    boolean newApi =
        conf.getBoolean(mapOnly ? "mapred.mapper.new-api" : "mapred.reducer.new-api", false);
    String format =
        conf.get(newApi ? "mapreduce.job.outputformat.class" : "mapred.output.format.class");
    if (format != null && format.matches("org\\.apache\\.hadoop\\..*\\.LazyOutputFormat")) {
      format = conf.get("mapreduce.output.lazyoutputformat.outputformat");
    }
    if (format != null && !writesToOutputFolder(conf, format)) {
      return "its output format, " + format + ", is not a FileOutputFormat";
    }
    for (Map.Entry<String, String> named : conf.getValByRegex(NAMED_OUTPUTS).entrySet()) {
      if (!writesToOutputFolder(conf, named.getValue())) {
        return "the format of a named output, " + named.getValue() + ", is not a FileOutputFormat";
      }
    }
    return conf.get(FileOutputFormat.OUTDIR) == null ? "it has no output folder" : null;
  }

  private static boolean writesToOutputFolder(Configuration conf, String format) {
    Class<?> type = conf.getClassByNameOrNull(format);
    return type != null
        && (FileOutputFormat.class.isAssignableFrom(type)
            || org.apache.hadoop.mapred.FileOutputFormat.class.isAssignableFrom(type));
  }

  /** Gives the job a new folder on the default file system for its output, and returns it. */
  static Path redirect(Configuration conf) throws IOException {
    Path root = new Path(conf.get(SamplerSettings.SCRATCH, SamplerSettings.DEFAULT_SCRATCH));
    FileSystem fs = root.getFileSystem(conf);
    Path scratch = fs.makeQualified(new Path(root, "sample-" + UUID.randomUUID()));
    conf.set(FileOutputFormat.OUTDIR, scratch.toString());
    return scratch;
  }

  static boolean isRedirected(Configuration conf, Path scratch) {
    return scratch.toString().equals(conf.get(FileOutputFormat.OUTDIR));
  }
}
