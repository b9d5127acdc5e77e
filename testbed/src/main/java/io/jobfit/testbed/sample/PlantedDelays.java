package io.jobfit.testbed.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Runs one job three times: as usual, on more input, and beside a job that holds part of the node.
 */
public final class PlantedDelays {
  private static final int FILES = 3;
  private static final int LINES = 100;

  private PlantedDelays() {}

  public static void main(String[] args)
      throws IOException, InterruptedException, ClassNotFoundException {
    finish(job("usual", LINES));
    finish(job("more-input", 3 * LINES));
    Job neighbour = job("neighbour", 100 * LINES);
    // Its master runs its tasks, so it holds one container.
    neighbour.getConfiguration().setBoolean("mapreduce.job.ubertask.enable", true);
    neighbour.submit();
    while (neighbour.getJobState() == JobStatus.State.PREP) {
      Thread.sleep(200);
    }
    finish(job("crowded", LINES));
    neighbour.killJob();
  }

  private static Job job(String name, int lines) throws IOException {
    Configuration conf = new Configuration();
    for (int file = 0; file < FILES; file++) {
      try (OutputStream out = FileSystem.get(conf).create(new Path(lines + "/" + file))) {
        out.write("a line of the same length as the others\n".repeat(lines).getBytes(UTF_8));
      }
    }
    conf.set("mapreduce.map.memory.mb", "256");
    Job job = Job.getInstance(conf, name);
    job.setMapperClass(Lookups.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    FileInputFormat.addInputPaths(job, Integer.toString(lines));
    return job;
  }

  private static void finish(Job job)
      throws IOException, InterruptedException, ClassNotFoundException {
    if (!job.waitForCompletion(false)) {
      throw new IOException("The job " + job.getJobName() + " failed.");
    }
  }

  /** Waits for each line, as if for a remote service. */
  public static final class Lookups extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(
        LongWritable offset,
        Text line,
        Mapper<LongWritable, Text, LongWritable, Text>.Context context)
        throws InterruptedException {
      Thread.sleep(100);
    }
  }
}
