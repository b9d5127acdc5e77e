/**
 * The one-task sampler. It runs in the job's driver, between Hadoop's client and YARN, and cuts the
 * job down to one profiled map, the reducers that it needs and a scratch output. A guard in the
 * driver and in the tasks keeps them from changing anything else.
 */
package io.jobfit.profiler.sampler;
