package io.jobfit.testbed.sample;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Lists the distinct visitors of each page. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class PageIndex {
  private PageIndex() {}

  static void define(Job job) {
    job.setMapperClass(PageAndVisitor.class);
    job.setReducerClass(ListVisitors.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class PageAndVisitor extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Click click = Click.parse(line);
      context.write(new Text(click.page()), new Text(click.visitor()));
    }
  }

  static final class ListVisitors extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text page, Iterable<Text> visitors, Context context)
        throws IOException, InterruptedException {
      Set<String> distinct = new TreeSet<>();
      visitors.forEach(visitor -> distinct.add(visitor.toString()));
      context.write(page, new Text(String.join(",", distinct)));
    }
  }
}
