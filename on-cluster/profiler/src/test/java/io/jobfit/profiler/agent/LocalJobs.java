package io.jobfit.profiler.agent;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/** Runs jobs of each kind in Hadoop's local runner: {@code LocalJobs IN OUT JOB...}. */
public final class LocalJobs {
  private final Path in;
  private final Path out;

  private LocalJobs(Path in, Path out) {
    this.in = in;
    this.out = out;
  }

  public static void main(String[] args) throws Exception {
    for (String name : Arrays.copyOfRange(args, 2, args.length)) {
      System.out.println("JOB " + name);
      if (!new LocalJobs(new Path(args[0]), new Path(args[1], name)).run(name)) {
        throw new IllegalStateException(name + " failed");
      }
    }
  }

  private boolean run(String name) throws Exception {
    switch (name) {
      case "new":
        return countWords().waitForCompletion(false);
      case "old":
        return countWordsInOldApi(1);
      case "old-map-only":
        return countWordsInOldApi(0);
      case "map-only":
        return recompress();
      case "inputs":
        return countTwoInputs();
      case "streaming":
        return stream();
      default:
        throw new IllegalArgumentException(name);
    }
  }

  private Configuration conf() {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", out + "-tmp");
    conf.set("mapreduce.jobtracker.staging.root.dir", out + "-staging");
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    conf.setInt("mapreduce.task.io.sort.factor", 2);
    return conf;
  }

  private Job job() throws IOException {
    Job job = Job.getInstance(conf());
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    job.setReducerClass(LongSumReducer.class);
    FileOutputFormat.setOutputPath(job, out);
    return job;
  }

  private Job countWords() throws IOException {
    Job job = job();
    job.setMapperClass(Words.class);
    job.setNumReduceTasks(2);
    job.getConfiguration().setBoolean("mapreduce.map.output.compress", true);
    FileInputFormat.addInputPath(job, new Path(in, "plain"));
    return job;
  }

  private boolean countWordsInOldApi(int reducers) throws IOException {
    JobConf job = new JobConf(conf());
    job.setMapperClass(TokenCountMapper.class);
    job.setCombinerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
    job.setReducerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
    job.setNumReduceTasks(reducers);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(job, new Path(in, "plain"));
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, out);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputCompressorClass(
        job, reducers == 0 ? DefaultCodec.class : BZip2Codec.class);
    return JobClient.runJob(job).isSuccessful();
  }

  private boolean recompress() throws Exception {
    Job job = job();
    job.setMapperClass(Words.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(in, "gzipped"));
    FileOutputFormat.setOutputCompressorClass(job, DefaultCodec.class);
    return job.waitForCompletion(false);
  }

  /** Two splits of one input and one of the other, with the same mapper. */
  private boolean countTwoInputs() throws Exception {
    Job job = job();
    FileInputFormat.setMaxInputSplitSize(job, LocalRun.TEXT_BYTES / 2);
    MultipleInputs.addInputPath(job, new Path(in, "plain"), TextInputFormat.class, Words.class);
    MultipleInputs.addInputPath(job, new Path(in, "gzipped"), TextInputFormat.class, Words.class);
    return job.waitForCompletion(false);
  }

  private boolean stream() throws Exception {
    String[] arguments = {
      "-input", in + "/plain", "-output", out.toString(), "-mapper", "cat", "-reducer", "uniq"
    };
    return ToolRunner.run(conf(), new StreamJob(), arguments) == 0;
  }

  public static final class Words extends Mapper<Object, Text, Text, LongWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ", -1)) {
        context.write(new Text(word), new LongWritable(1));
      }
    }
  }
}
