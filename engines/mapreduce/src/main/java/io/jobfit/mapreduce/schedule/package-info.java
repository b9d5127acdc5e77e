/** Turns the times of tasks into the time of a job, as YARN or Hadoop 1 would schedule them. */
package io.jobfit.mapreduce.schedule;
