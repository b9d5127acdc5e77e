package io.jobfit.workloads.jobs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A stage on either of Hadoop's Java APIs. */
final class JavaStage implements Stage {
  /** Sets a job's classes and input through {@code org.apache.hadoop.mapreduce}. */
  interface NewApi {
    void define(Job job, Folders folders) throws IOException;
  }

  /** Sets a job's classes and input through {@code org.apache.hadoop.mapred}. */
  interface OldApi {
    void define(JobConf job, Folders folders);
  }

  private interface Factory {
    Job create(Configuration conf, Folders folders) throws IOException;
  }

  private final String name;
  private final Factory factory;

  private JavaStage(String name, Factory factory) {
    this.name = name;
    this.factory = factory;
  }

  static Stage newApi(String name, NewApi definition) {
    return new JavaStage(
        name,
        (conf, folders) -> {
          Job job = Job.getInstance(conf);
          definition.define(job, folders);
          return job;
        });
  }

  static Stage oldApi(String name, OldApi definition) {
    return new JavaStage(
        name,
        (conf, folders) -> {
          JobConf job = new JobConf(conf);
          definition.define(job, folders);
          return Job.getInstance(job);
        });
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean run(String jobName, Configuration conf, Folders folders)
      throws IOException, InterruptedException, ClassNotFoundException {
    try (Job job = factory.create(conf, folders)) {
      job.setJobName(jobName);
      job.setJarByClass(JavaStage.class);
      FileOutputFormat.setOutputPath(job, folders.output(name));
      if (!conf.getBoolean(COMBINER, true)) {
        job.getConfiguration().unset(Job.COMBINE_CLASS_ATTR);
        job.getConfiguration().unset("mapred.combiner.class");
      }
      return job.waitForCompletion(true);
    }
  }
}
