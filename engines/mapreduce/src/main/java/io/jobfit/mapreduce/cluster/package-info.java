/** The nodes that MapReduce jobs run on, and what the jobs' history shows of them. */
package io.jobfit.mapreduce.cluster;
