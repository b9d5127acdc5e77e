/**
 * The one-task sampler. It runs in the job's driver, between Hadoop's client and YARN, and cuts the
 * job down to one profiled map, the reducers that it needs and a scratch output.
 */
package io.jobfit.profiler.sampler;
