package io.jobfit.profiler.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.NullOutputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.db.DBOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.junit.jupiter.api.Test;

class SamplerTest {
  @Test
  void splitIsChosenInProportionToItsSize() {
    long[] sizes = {300, 0, 100};
    int[] chosen = new int[3];
    LongStream.range(0, 4000).forEach(seed -> chosen[SampleJob.choose(sizes, seed)]++);

    assertThat(chosen[0]).isBetween(2900, 3100);
    assertThat(chosen[1]).isZero();
    assertThat(SampleJob.choose(new long[2], 1)).as("of unknown sizes").isBetween(0, 1);
  }

  @Test
  void onlyOutputToFilesCanBeRedirected() throws Exception {
    Job job = newApiJob();
    assertThat(ScratchOutput.obstacle(job.getConfiguration())).isNull();
    LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
    assertThat(ScratchOutput.obstacle(job.getConfiguration())).isNull();
    LazyOutputFormat.setOutputFormatClass(job, DBOutputFormat.class);
    assertThat(ScratchOutput.obstacle(job.getConfiguration())).contains("DBOutputFormat");

    JobConf old = new JobConf();
    old.setOutputFormat(NullOutputFormat.class);
    assertThat(ScratchOutput.obstacle(old)).contains("NullOutputFormat");
  }

  @Test
  void namedOutputToADatabaseIsRefused() throws Exception {
    Job job = newApiJob();
    MultipleOutputs.addNamedOutput(job, "rows", DBOutputFormat.class, Object.class, Object.class);

    assertThat(ScratchOutput.obstacle(job.getConfiguration())).contains("named output");
  }

  @Test
  void hiveAndPigAreRefusedWhateverTheirOutputFormat() throws Exception {
    Configuration hive = newApiJob().getConfiguration();
    hive.set("hive.exec.plan", "/tmp/hive/plan");
    Configuration pig = newApiJob().getConfiguration();
    pig.set("pig.script.id", "1");

    assertThat(ScratchOutput.obstacle(hive)).startsWith("Hive");
    assertThat(ScratchOutput.obstacle(pig)).startsWith("Pig");
  }

  private static Job newApiJob() throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().setBoolean("mapred.reducer.new-api", true);
    job.getConfiguration().set("mapreduce.output.fileoutputformat.outputdir", "/out");
    return job;
  }
}
