package io.jobfit.testbed.sample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Bootstraps a lower bound on each visitor's mean response size: much work for every key. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class VisitorScores {
  private VisitorScores() {}

  private static final int RESAMPLES = 2500;

  static void define(Job job) {
    job.setMapperClass(BytesByVisitor.class);
    job.setReducerClass(Bootstrap.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DoubleWritable.class);
  }

  static final class BytesByVisitor extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Click click = Click.parse(line);
      context.write(new Text(click.visitor()), new LongWritable(click.bytes()));
    }
  }

  static final class Bootstrap extends Reducer<Text, LongWritable, Text, DoubleWritable> {
    @Override
    protected void reduce(Text visitor, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      List<Long> sizes = new ArrayList<>();
      values.forEach(value -> sizes.add(value.get()));
      // Values arrive in no fixed order, and the result must not depend on it.
      Collections.sort(sizes);
      SplittableRandom random = new SplittableRandom(visitor.hashCode());
      double[] means = new double[RESAMPLES];
      for (int i = 0; i < RESAMPLES; i++) {
        long sum = 0;
        for (int draw = 0; draw < sizes.size(); draw++) {
          sum += sizes.get(random.nextInt(sizes.size()));
        }
        means[i] = (double) sum / sizes.size();
      }
      Arrays.sort(means);
      context.write(visitor, new DoubleWritable(means[RESAMPLES / 20]));
    }
  }
}
