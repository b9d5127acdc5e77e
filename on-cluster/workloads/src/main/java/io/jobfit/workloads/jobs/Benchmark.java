package io.jobfit.workloads.jobs;

import io.jobfit.contract.Stamps;
import io.jobfit.workloads.data.DataFolder;
import io.jobfit.workloads.data.DataSet;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The Elastisizer's training benchmarks (its section 6.1). One run on each node type gives pairs of
 * tasks that did the same work.
 */
public enum Benchmark {
  /** Two synthetic templates in six jobs, whose tasks differ on purpose. */
  CUSTOM,
  /** Word count and sort, each with three mixes of compression and combiner. */
  FIXED,
  /** The paper's own workload, on little data. */
  APRIORI;

  public static Benchmark named(String name) {
    return Arrays.stream(values())
        .filter(benchmark -> benchmark.label().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no benchmark \"" + name + "\". Choose custom, fixed or apriori."));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Runs the jobs one by one in a new folder, which is deleted afterwards.
   *
   * @return whether all succeeded
   */
  public boolean run(Configuration given, Path folder)
      throws IOException, InterruptedException, ClassNotFoundException {
    if (given.getTrimmed(Stamps.NODE_TYPE, "").isEmpty()) {
      throw new IllegalArgumentException(
          "Name this cluster's type of node, as in -D" + Stamps.NODE_TYPE + "=m5.xlarge.");
    }
    FileSystem files = folder.getFileSystem(given);
    if (files.exists(folder)) {
      throw new IllegalArgumentException(
          folder + " exists. The benchmark deletes its folder afterwards, so name a new one.");
    }
    Configuration conf = new Configuration(given);
    conf.set(Stamps.PURPOSE, Stamps.BENCHMARK);
    conf.set(Stamps.BENCHMARK_NAME, label());
    conf.setBoolean(Job.JOB_UBERTASK_ENABLE, false);
    try {
      return this == CUSTOM ? custom(conf, folder) : existingJobs(conf, folder);
    } finally {
      files.delete(folder, true);
    }
  }

  private boolean custom(Configuration base, Path folder)
      throws IOException, InterruptedException, ClassNotFoundException {
    Folders folders = new Folders(folder, folder);
    for (boolean compressed : new boolean[] {false, true}) {
      Configuration conf = mixed(base, compressed, compressed, true);
      String data = compressed ? "compressed" : "plain";
      Stage generate =
          JavaStage.newApi("generate-" + data, (job, unused) -> GeneratingJob.define(job));
      if (!run(generate, generate.name(), conf, folders)) {
        return false;
      }
      for (boolean combined : new boolean[] {false, true}) {
        Stage process =
            JavaStage.newApi(
                "process-" + data + (combined ? "-combined" : ""),
                (job, unused) -> ProcessingJob.define(job, folders.output(generate.name())));
        if (!run(process, process.name(), mixed(base, compressed, compressed, combined), folders)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean existingJobs(Configuration base, Path folder)
      throws IOException, InterruptedException, ClassNotFoundException {
    Map<String, Configuration> mixes = new LinkedHashMap<>();
    mixes.put("plain", mixed(base, false, false, true));
    if (this == FIXED) {
      mixes.put("compressed-shuffle", mixed(base, true, false, false));
      mixes.put("compressed-output", mixed(base, false, true, true));
    }
    List<Workload> workloads =
        this == FIXED
            ? Arrays.asList(Workloads.named("word-count"), Workloads.named("sort"))
            : Workloads.all();
    for (Workload workload : workloads) {
      String name = workload.name();
      Path input = new Path(folder, name + "/input");
      workload.generate(new DataFolder(input.getFileSystem(base), input, DataSet.of(base)));
      for (Map.Entry<String, Configuration> mix : mixes.entrySet()) {
        Folders folders = new Folders(input, new Path(folder, name + "/" + mix.getKey()));
        for (Stage stage : workload.stages()) {
          if (!run(
              stage, name + "/" + stage.name() + "/" + mix.getKey(), mix.getValue(), folders)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean run(Stage stage, String name, Configuration conf, Folders folders)
      throws IOException, InterruptedException, ClassNotFoundException {
    return stage.run("benchmark/" + label() + "/" + name, conf, folders);
  }

  /** The codecs are named too, since the sites of two node types may differ. */
  private static Configuration mixed(
      Configuration base, boolean compressShuffle, boolean compressOutput, boolean combine) {
    Configuration conf = new Configuration(base);
    conf.setBoolean(Job.MAP_OUTPUT_COMPRESS, compressShuffle);
    conf.set(
        Job.MAP_OUTPUT_COMPRESS_CODEC, org.apache.hadoop.io.compress.DefaultCodec.class.getName());
    conf.setBoolean(FileOutputFormat.COMPRESS, compressOutput);
    conf.set(FileOutputFormat.COMPRESS_CODEC, GzipCodec.class.getName());
    conf.setBoolean(Stage.COMBINER, combine);
    return conf;
  }
}
