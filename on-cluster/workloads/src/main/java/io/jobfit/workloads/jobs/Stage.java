package io.jobfit.workloads.jobs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** One MapReduce job of a workload. It can run alone once the stages before it have. */
public interface Stage {
  /** Set to false, this takes the combiner out of a Java job that has one. */
  String COMBINER = "workload.combiner";

  String name();

  /** Runs the job to its end, and says whether it succeeded. */
  boolean run(String jobName, Configuration conf, Folders folders)
      throws IOException, InterruptedException, ClassNotFoundException;
}
