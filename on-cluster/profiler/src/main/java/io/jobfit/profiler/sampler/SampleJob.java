package io.jobfit.profiler.sampler;

import io.jobfit.contract.ProfilerSettings;
import io.jobfit.contract.SamplerSettings;
import io.jobfit.contract.Stamps;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.split.JobSplit.SplitMetaInfo;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.jspecify.annotations.Nullable;

/** Makes a job into its sample. */
final class SampleJob {
  private static final byte[] SPLITS_HEADER = "META-SPL".getBytes(StandardCharsets.UTF_8);
  private static final int SPLITS_VERSION = 1;

  private SampleJob() {}

  static void turnProfilerOn(Configuration conf) {
    conf.set(Stamps.PURPOSE, Stamps.SAMPLE);
    // Within the application master's JVM, the task would have no agent.
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    // Whoever waits for word of the real job must not get it from the sample.
    conf.unset(MRJobConfig.MR_JOB_END_NOTIFICATION_URL);
    String archive = conf.get(SamplerSettings.ARCHIVE);
    if (archive == null) {
      return;
    }
    for (Map.Entry<String, String> setting :
        ProfilerSettings.forYarn(URI.create(archive), 1).entrySet()) {
      String own = setting.getKey().endsWith("archives") ? conf.get(setting.getKey(), "") : "";
      if (!own.contains(setting.getValue())) {
        conf.set(setting.getKey(), (own.isEmpty() ? "" : own + ",") + setting.getValue());
      }
    }
  }

  /** Why the guard would not see all that the job's tasks do, or null if it would. */
  static @Nullable String taskObstacle(Configuration conf) {
    if (!conf.getValByRegex("^stream\\.(map|combine|reduce)\\.streamprocessor$").isEmpty()
        || conf.get("mapreduce.pipes.executable") != null) {
      return "the tasks of Streaming and Pipes start a program, which could change anything";
    }
    for (String key : conf.getFinalParameters()) {
      if (key.startsWith(MRJobConfig.TASK_PROFILE) || key.equals(MRJobConfig.JOB_UBERTASK_ENABLE)) {
        return key + " is final on this cluster, and the sampler sets it to guard the tasks";
      }
    }
    return null;
  }

  /** Unlike the profiler, the guard is not looked for first: without it, no task must start. */
  static void guardTasks(Configuration conf, Path scratch) {
    String options = TaskAgent.option(scratch) + " " + conf.get(MRJobConfig.TASK_PROFILE_PARAMS);
    conf.set(MRJobConfig.TASK_MAP_PROFILE_PARAMS, options);
    conf.set(MRJobConfig.TASK_REDUCE_PROFILE_PARAMS, options);
  }

  /**
   * Leaves one split in the list that the application master makes its maps from, and stamps the
   * job with what it was cut from. The job keeps its own input format.
   *
   * @return false if there is no split
   */
  static boolean keepOneSplit(Configuration conf, JobID id, Path staging) throws IOException {
    TaskSplitMetaInfo[] splits =
        SplitMetaInfoReader.readSplitMetaInfo(id, staging.getFileSystem(conf), conf, staging);
    if (splits.length == 0) {
      return false;
    }
    long[] sizes = new long[splits.length];
    long total = 0;
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = Math.max(0, splits[i].getInputDataLength());
      total += sizes[i];
    }
    int chosen = choose(sizes, conf.getLong(SamplerSettings.SEED, System.nanoTime()));
    try (FSDataOutputStream out = replace(conf, JobSubmissionFiles.getJobSplitMetaFile(staging))) {
      out.write(SPLITS_HEADER);
      WritableUtils.writeVInt(out, SPLITS_VERSION);
      WritableUtils.writeVInt(out, 1);
      TaskSplitMetaInfo split = splits[chosen];
      new SplitMetaInfo(split.getLocations(), split.getStartOffset(), sizes[chosen]).write(out);
    }

    int reduces = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    conf.setInt(Stamps.SAMPLE_SPLITS, splits.length);
    conf.setLong(Stamps.SAMPLE_INPUT_BYTES, total);
    conf.setLong(Stamps.SAMPLE_SPLIT_BYTES, sizes[chosen]);
    conf.setInt(Stamps.SAMPLE_REDUCES, reduces);
    conf.setInt(MRJobConfig.NUM_MAPS, 1);
    if (reduces > 1 && partitionsByHash(conf)) {
      double share = total == 0 ? 1.0 / splits.length : (double) sizes[chosen] / total;
      String[] sources = conf.getPropertySources(MRJobConfig.NUM_REDUCES);
      // Advice depends on whether the driver set the count in code, so the source stays.
      conf.set(
          MRJobConfig.NUM_REDUCES,
          Integer.toString(Math.max(1, (int) Math.ceil(reduces * share))),
          sources == null ? null : sources[0]);
    }
    return true;
  }

  /** The split that a random byte of the input lies in, so seldom the stub at a file's end. */
  static int choose(long[] sizes, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long total = 0;
    for (long size : sizes) {
      total += size;
    }
    if (total == 0) {
      return random.nextInt(sizes.length);
    }
    long offset = random.nextLong(total);
    int chosen = 0;
    while (offset >= sizes[chosen]) {
      offset -= sizes[chosen++];
    }
    return chosen;
  }

  /** Any other partitioner may count on the number of reducers, as a total order does. */
  private static boolean partitionsByHash(Configuration conf) {
    boolean newApi = conf.getBoolean("mapred.mapper.new-api", false);
    String name =
        conf.get(newApi ? MRJobConfig.PARTITIONER_CLASS_ATTR : "mapred.partitioner.class");
    return name == null
        || name.matches("org\\.apache\\.hadoop\\..*\\.(Hash|KeyFieldBased|Binary)Partitioner");
  }

  static FSDataOutputStream replace(Configuration conf, Path stagedFile) throws IOException {
    return FileSystem.create(
        stagedFile.getFileSystem(conf),
        stagedFile,
        new FsPermission(JobSubmissionFiles.JOB_FILE_PERMISSION));
  }
}
