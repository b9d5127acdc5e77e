package io.jobfit.testbed.sample;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Adds up the bytes served to each browser and version. */
final class BrowserTraffic {
  private BrowserTraffic() {}

  static void define(Job job) {
    job.setMapperClass(ByBrowser.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  static final class ByBrowser extends Mapper<LongWritable, Text, Text, LongWritable> {
    private static final Pattern PRODUCT = Pattern.compile("(\\w+/[\\w.]+)$");

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Click click = Click.parse(line);
      Matcher product = PRODUCT.matcher(click.browser());
      context.write(
          new Text(product.find() ? product.group(1) : "other"), new LongWritable(click.bytes()));
    }
  }
}
