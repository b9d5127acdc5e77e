package io.jobfit.testbed.profiling;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/**
 * Gets at {@code /plain} by other ways than the job's output folder: by HDFS's {@code client}, on
 * the driver's {@code exit}, or else in its task.
 */
public final class CarelessJob {
  private CarelessJob() {}

  public static void main(String[] args) throws Exception {
    Configuration conf = new Configuration();
    if (args[1].equals("client")) {
      ((DistributedFileSystem) FileSystem.get(conf)).getClient().delete("/plain", true);
    }
    if (args[1].equals("exit")) {
      FileSystem.get(conf).deleteOnExit(new Path("/plain"));
      FileSystem.get(conf).create(new Path("/careless/lock")).close();
      System.exit(3);
    }
    Job job = Job.getInstance(conf, "careless");
    job.setMapperClass(SideWriter.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path("/careless"));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  public static final class SideWriter extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      FileSystem.get(context.getConfiguration()).delete(new Path("/plain"), true);
      MultipleOutputs<LongWritable, Text> outputs = new MultipleOutputs<>(context);
      outputs.write(new LongWritable(), new Text(), "within/side");
      outputs.write(new LongWritable(), new Text(), "/plain/side");
      outputs.close();
    }
  }
}
