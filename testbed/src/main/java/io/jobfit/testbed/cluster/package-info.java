/** HDFS, YARN and a job history server on one machine, for tests and recorders. */
package io.jobfit.testbed.cluster;
