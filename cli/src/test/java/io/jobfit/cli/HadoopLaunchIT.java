package io.jobfit.cli;

import static io.jobfit.cli.GeneratedJob.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.TunableKeys;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.util.UnitsConversionUtil;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Advice on random configurations, judged by Hadoop's own code: the options that it builds, the
 * resources that it asks for, and the splits that it cuts. {@code -Djobfit.seed} tries others.
 */
class HadoopLaunchIT {
  private static final int CONFIGURATIONS = 300;
  private static final String SORT_MB = "mapreduce.task.io.sort.mb";
  private static final String SPLIT = "mapreduce.input.fileinputformat.split.";

  @TempDir Path temp;
  private final Random random = new Random(Long.getLong("jobfit.seed", 1));

  @Test
  void whateverIsAdvisedStillLaunches() throws IOException {
    Path input = temp.resolve("input");
    try (RandomAccessFile file = new RandomAccessFile(input.toFile(), "rw")) {
      file.setLength(64 * MB);
    }
    Map<String, Integer> advisedKeys = new TreeMap<>();
    for (int tried = 0; tried < CONFIGURATIONS; ) {
      GeneratedJob job = randomJob();
      JobConf before = conf(job.settings());
      if (!fault(before, job, input).isEmpty()) {
        continue;
      }
      long step = pick(128, 512, 1024);
      job.grantedMb = (requestMb(before, TaskType.MAP) + step - 1) / step * step;
      job.reduceGrantedMb = (requestMb(before, TaskType.REDUCE) + step - 1) / step * step;
      Map<String, String> advice =
          GeneratedJob.advised(
              job.ask(
                  "tune",
                  temp.resolve("job" + tried++),
                  "--objective",
                  pick("balanced", "time", "resources")));
      JobConf after = conf(job.settings());
      advice.forEach(after::set);
      assertThat(fault(after, job, input)).as("%s\nwith %s", job.settings(), advice).isEmpty();
      advice.forEach(
          (key, value) ->
              assertThat(TunableKeys.allows(key, value.replaceFirst(".*(-Xmx\\S+).*", "$1")))
                  .as(key + "=" + value)
                  .isTrue());
      advice.keySet().forEach(key -> advisedKeys.merge(key, 1, Integer::sum));
    }
    assertThat(advisedKeys)
        .as("so that the checks had something to judge")
        .containsKeys(
            "mapreduce.map.memory.mb",
            "mapreduce.map.resource.memory-mb",
            "mapreduce.map.resource.memory",
            "mapreduce.map.java.opts",
            "mapreduce.reduce.java.opts",
            SORT_MB,
            SPLIT + "maxsize");
  }

  /** Why the job would not run, or nothing. */
  private static String fault(JobConf conf, GeneratedJob job, Path input) throws IOException {
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      String options = conf.getTaskJavaOpts(type);
      int heap = JobConf.parseMaximumHeapSizeMB(options);
      // The JVM takes the last of each flag.
      int initial =
          JobConf.parseMaximumHeapSizeMB(options.replace("-Xmx", "-X").replace("-Xms", "-Xmx"));
      long request = requestMb(conf, type);
      long addedBufferMb =
          type == TaskType.MAP
              ? conf.getInt(SORT_MB, 0) - Long.parseLong(job.settings().get(SORT_MB))
              : 0;
      if (heap < initial
          || heap >= request
          || request > 8192
          || request < job.usedMb + addedBufferMb
          || heap < job.usedMb * 3 / 4 + addedBufferMb) {
        return "%s: %s in %d MB".formatted(type, options, request);
      }
      if (type == TaskType.MAP && conf.getInt(SORT_MB, 0) >= heap) {
        return "The sort buffer does not fit " + options;
      }
    }
    Job cut = Job.getInstance(conf);
    FileInputFormat.addInputPath(cut, new org.apache.hadoop.fs.Path(input.toUri()));
    try {
      return new CombineTextInputFormat().getSplits(cut).isEmpty() ? "No splits" : "";
    } catch (IOException refused) {
      return refused.toString();
    }
  }

  private static long requestMb(JobConf conf, TaskType type) {
    String prefix = type == TaskType.MAP ? "mapreduce.map.resource." : "mapreduce.reduce.resource.";
    for (ResourceInformation resource :
        ResourceUtils.getRequestedResourcesFromConfig(conf, prefix)) {
      if (resource.getName().startsWith("memory")) {
        return UnitsConversionUtil.convert(
            resource.getUnits().isEmpty() ? "Mi" : resource.getUnits(), "Mi", resource.getValue());
      }
    }
    return conf.getMemoryRequired(type);
  }

  private static JobConf conf(Map<String, String> settings) {
    JobConf conf = new JobConf();
    settings.forEach(conf::set);
    return conf;
  }

  private GeneratedJob randomJob() {
    GeneratedJob job = new GeneratedJob();
    long split = pick(32, 128, 512) * MB;
    double seconds = pick(4, 30, 400);
    job.maps = pick(3, 12, 40);
    job.usedMb = pick(180, 400, 900);
    job.mapBytes = map -> split;
    job.mapSeconds = map -> seconds;
    job.mapOutputBytes = pick(2, 60, 900) * MB;
    job.inCode("mapreduce.job.inputformat.class", CombineTextInputFormat.class.getName())
        .own(SPLIT + "maxsize", split);
    job.own(SORT_MB, Math.min(job.usedMb / 2, pick(4, 100, 100, 256)));
    job.set(
        "yarn.scheduler.minimum-allocation-mb",
        pick(128, 1024, 2048),
        pick("yarn-default.xml", "yarn-site.xml"));
    maybe(job, SPLIT + "minsize.per.rack", split, split / 2);
    maybe(job, SPLIT + "minsize.per.node", split / 2, split / 4);
    maybe(job, "mapred.child.java.opts", "-Xmx1500m", "-Xms700m -Xmx2g");
    Object container = pick(-1, 512, 1100, 4096);
    for (String side : List.of("map", "reduce")) {
      String prefix = "mapreduce." + side + ".";
      job.own(prefix + "memory.mb", container).unset(prefix + "java.opts");
      maybe(
          job,
          prefix + "java.opts",
          "-Xmx400m",
          "-Xmx3g",
          "-server",
          "-Xms1g -Xmx3000m",
          "-Xmx1g -Dkey=x -Xmx900m",
          "-XX:+UseG1GC -Xmx800m");
      maybe(
          job,
          "mapreduce.admin." + side + ".child.java.opts",
          "-Xms600m",
          "-Xms2048m -Dkey=x",
          "-Xmx850m",
          "-Xms300m -Xmx2g");
      maybe(
          job, prefix + pick("resource.memory-mb", "resource.memory"), "1024", "3500", "4Gi", "2G");
    }
    return job;
  }

  private void maybe(GeneratedJob job, String key, Object... values) {
    if (random.nextBoolean()) {
      job.own(key, pick(values));
    }
  }

  @SafeVarargs
  private <T> T pick(T... values) {
    return values[random.nextInt(values.length)];
  }
}
