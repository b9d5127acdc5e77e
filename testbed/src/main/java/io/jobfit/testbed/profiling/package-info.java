/** The profiler and the sampler on the local cluster, and the measurement of what they cost. */
package io.jobfit.testbed.profiling;
