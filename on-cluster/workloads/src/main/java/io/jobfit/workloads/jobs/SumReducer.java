package io.jobfit.workloads.jobs;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up each key's counts. Also a combiner. */
final class SumReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
  private final IntWritable total = new IntWritable();

  @Override
  protected void reduce(Text key, Iterable<IntWritable> counts, Context context)
      throws IOException, InterruptedException {
    int sum = 0;
    for (IntWritable count : counts) {
      sum += count.get();
    }
    total.set(sum);
    context.write(key, total);
  }

  /** Makes this a job's combiner and reducer. */
  static void sumsFor(Job job) {
    job.setCombinerClass(SumReducer.class);
    job.setReducerClass(SumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
  }
}
