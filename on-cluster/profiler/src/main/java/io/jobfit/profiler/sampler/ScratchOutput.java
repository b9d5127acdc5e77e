package io.jobfit.profiler.sampler;

import io.jobfit.contract.SamplerSettings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Moves a job's output out of the way of the real one. */
final class ScratchOutput {
  private static final String NAMED_OUTPUTS =
      "^(mapreduce\\.multipleoutputs|mo)\\.namedOutput\\..*\\.format$";

  /** These move and write files within the output folder, and do nothing else. */
  private static final List<String> COMMITTERS =
      Arrays.asList(
          "org.apache.hadoop.mapred.FileOutputCommitter",
          "org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter",
          "org.apache.parquet.hadoop.ParquetOutputCommitter");

  private ScratchOutput() {}

  /** Why setting the output folder would not move all of the job's output, or null if it would. */
  static @Nullable String obstacle(Configuration conf) {
    if (conf.get("hive.exec.plan") != null) {
      return "Hive writes where its plan says, and not to the job's output folder";
    }
    if (conf.get("pig.script.id") != null || conf.get("pig.pigContext") != null) {
      return "Pig writes where its script says, and not to the job's output folder";
    }
    if (conf.get("distcp.target.final.path") != null) {
      return "DistCp copies to and deletes from its target, and not the job's output folder";
    }
    String format = format(conf);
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

  /**
   * Why the job's committer cannot be trusted, or null if it can. It runs in the application
   * master, which has no guard. To be asked once the output is redirected.
   */
  static @Nullable String committerObstacle(Configuration conf) throws IOException {
    if (!writesWithNewApi(conf)) {
      return unlessKnown(new JobConf(conf).getOutputCommitter());
    }
    try {
      TaskAttemptContext task =
          new TaskAttemptContextImpl(conf, new TaskAttemptID("0", 0, TaskType.MAP, 0, 0));
      String format = format(conf);
      Class<?> type = format == null ? FileOutputFormat.class : conf.getClassByName(format);
      String chooser =
          type.getMethod("getOutputCommitter", TaskAttemptContext.class)
              .getDeclaringClass()
              .getName();
      return chooser.startsWith("org.apache.")
          ? unlessKnown(
              ReflectionUtils.newInstance(task.getOutputFormatClass(), conf)
                  .getOutputCommitter(task))
          : "its output format, "
              + format
              + ", chooses its own committer, which could change anything";
    } catch (ReflectiveOperationException | InterruptedException e) {
      throw new IOException(e);
    }
  }

  private static @Nullable String unlessKnown(Object committer) {
    String name = committer.getClass().getName();
    return COMMITTERS.contains(name)
        ? null
        : "its output committer, " + name + ", could change anything";
  }

  /** Null for Hadoop's default. */
  private static @Nullable String format(Configuration conf) {
    String format =
        conf.get(
            writesWithNewApi(conf)
                ? "mapreduce.job.outputformat.class"
                : "mapred.output.format.class");
    return format != null && format.matches("org\\.apache\\.hadoop\\..*\\.LazyOutputFormat")
        ? conf.get("mapreduce.output.lazyoutputformat.outputformat")
        : format;
  }

  private static boolean writesWithNewApi(Configuration conf) {
    boolean mapOnly = conf.getInt("mapreduce.job.reduces", 1) == 0;
    return conf.getBoolean(mapOnly ? "mapred.mapper.new-api" : "mapred.reducer.new-api", false);
  }

  private static boolean writesToOutputFolder(Configuration conf, String format) {
    Class<?> type = conf.getClassByNameOrNull(format);
    return type != null
        && (FileOutputFormat.class.isAssignableFrom(type)
            || org.apache.hadoop.mapred.FileOutputFormat.class.isAssignableFrom(type));
  }

  /** Makes a private scratch folder, puts the job's output within it, and returns it. */
  static Path redirect(Configuration conf) throws IOException {
    Path root = new Path(conf.get(SamplerSettings.SCRATCH, SamplerSettings.DEFAULT_SCRATCH));
    FileSystem fs = root.getFileSystem(conf);
    Path scratch = fs.makeQualified(new Path(root, "sample-" + UUID.randomUUID()));
    fs.mkdirs(root);
    fs.mkdirs(scratch, new FsPermission("700"));
    conf.set(FileOutputFormat.OUTDIR, output(scratch));
    return scratch;
  }

  static boolean isRedirected(Configuration conf, Path scratch) {
    return output(scratch).equals(conf.get(FileOutputFormat.OUTDIR));
  }

  private static String output(Path scratch) {
    return new Path(scratch, "output").toString();
  }
}
