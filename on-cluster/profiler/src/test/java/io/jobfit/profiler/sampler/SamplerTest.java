package io.jobfit.profiler.sampler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.NullOutputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.db.DBOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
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

  @Test
  void onlyAKnownCommitterOfTheOutputFolderIsTrusted() throws Exception {
    Job job = newApiJob();
    Configuration conf = job.getConfiguration();
    conf.set(FileOutputFormat.OUTDIR, "file:/scratch");
    assertThat(ScratchOutput.committerObstacle(conf)).isNull();
    job.setOutputFormatClass(CommitsElsewhere.class);
    assertThat(ScratchOutput.committerObstacle(conf)).contains("CommitsElsewhere", "own committer");

    JobConf old = new JobConf();
    assertThat(ScratchOutput.committerObstacle(old)).isNull();
    old.setOutputCommitter(OwnCommitter.class);
    assertThat(ScratchOutput.committerObstacle(old)).contains("OwnCommitter");
  }

  @Test
  void distCpAndTasksThatCannotBeGuardedAreRefused() throws Exception {
    Configuration conf = newApiJob().getConfiguration();
    assertThat(SampleJob.taskObstacle(conf)).isNull();
    conf.set("distcp.target.final.path", "/copy");
    conf.set("stream.map.streamprocessor", "cat");
    Configuration site = new Configuration(false);
    site.addResource(
        new ByteArrayInputStream(
            "<configuration><property><name>mapreduce.task.profile</name><value>false</value><final>true</final></property></configuration>"
                .getBytes(UTF_8)));

    assertThat(ScratchOutput.obstacle(conf)).startsWith("DistCp");
    assertThat(SampleJob.taskObstacle(conf)).contains("Streaming");
    assertThat(SampleJob.taskObstacle(site)).contains("mapreduce.task.profile is final");
  }

  static final class OwnCommitter extends org.apache.hadoop.mapred.FileOutputCommitter {}

  static final class CommitsElsewhere extends SequenceFileOutputFormat<Object, Object> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      return new FileOutputCommitter(new Path("/warehouse"), task);
    }
  }

  private static Job newApiJob() throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().setBoolean("mapred.reducer.new-api", true);
    job.getConfiguration().set("mapreduce.output.fileoutputformat.outputdir", "/out");
    return job;
  }
}
