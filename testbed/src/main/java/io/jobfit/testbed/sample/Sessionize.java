package io.jobfit.testbed.sample;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Finds the click that opens and the click that closes each visitor's day. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class Sessionize {
  private Sessionize() {}

  static void define(Job job) {
    job.setMapperClass(ByVisitor.class);
    job.setCombinerClass(FirstAndLast.class);
    job.setReducerClass(FirstAndLast.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class ByVisitor extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(Click.parse(line).visitor()), line);
    }
  }

  /** Lines begin with a time of fixed width, so their order as text is their order in time. */
  static final class FirstAndLast extends Reducer<Text, Text, Text, Text> {
    private final Text first = new Text();
    private final Text last = new Text();

    @Override
    protected void reduce(Text visitor, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      first.clear();
      last.clear();
      for (Text line : lines) {
        if (first.getLength() == 0 || line.compareTo(first) < 0) {
          first.set(line);
        }
        if (line.compareTo(last) > 0) {
          last.set(line);
        }
      }
      context.write(visitor, first);
      if (!last.equals(first)) {
        context.write(visitor, last);
      }
    }
  }
}
