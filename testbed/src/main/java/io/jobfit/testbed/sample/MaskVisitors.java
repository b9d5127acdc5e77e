package io.jobfit.testbed.sample;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** Copies the log with each visitor replaced by a hash. It has no reducers. */
final class MaskVisitors {
  private MaskVisitors() {}

  static void define(Job job) {
    job.setMapperClass(Mask.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
  }

  static final class Mask extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Click click = Click.parse(line);
      String hash = MD5Hash.digest(click.visitor()).toString();
      Click masked =
          new Click(
              click.second(), hash, click.page(), click.status(), click.bytes(), click.browser());
      context.write(new Text(masked.line()), NullWritable.get());
    }
  }
}
