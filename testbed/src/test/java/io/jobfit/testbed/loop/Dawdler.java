package io.jobfit.testbed.loop;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** A map-only job on combined splits, which waits a little for each line and writes its length. */
public final class Dawdler extends Mapper<LongWritable, Text, LongWritable, NullWritable> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    Thread.sleep(20);
    context.write(new LongWritable(line.getLength()), NullWritable.get());
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new GenericOptionsParser(args).getConfiguration(), "dawdle");
    job.setMapperClass(Dawdler.class);
    job.setNumReduceTasks(0);
    job.setInputFormatClass(CombineTextInputFormat.class);
    FileInputFormat.addInputPaths(job, "/long");
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path("/out"));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
