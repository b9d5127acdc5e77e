package io.jobfit.testbed.sample;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

/** Submits a job of the sample. Arguments: {@code [-D key=value]... JOB INPUT OUTPUT}. */
public final class SampleDriver {
  private SampleDriver() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ClassNotFoundException {
    GenericOptionsParser options = new GenericOptionsParser(args);
    String[] rest = options.getRemainingArgs();
    if (rest.length != 3) {
      throw new IllegalArgumentException("Expected [-D key=value]... JOB INPUT OUTPUT");
    }
    Job job = Job.getInstance(options.getConfiguration());
    job.setJarByClass(SampleDriver.class);
    SampleJob.valueOf(rest[0]).define(job);
    FileInputFormat.addInputPath(job, new Path(rest[1]));
    FileOutputFormat.setOutputPath(job, new Path(rest[2]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
