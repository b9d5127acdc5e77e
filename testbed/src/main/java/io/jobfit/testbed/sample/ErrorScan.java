package io.jobfit.testbed.sample;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Counts the server errors of each page. */
final class ErrorScan {
  private ErrorScan() {}

  static void define(Job job) {
    job.setMapperClass(ServerErrors.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  static final class ServerErrors extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Click click = Click.parse(line);
      if (click.status() >= 500) {
        context.write(new Text(click.page()), new LongWritable(1));
      }
    }
  }
}
