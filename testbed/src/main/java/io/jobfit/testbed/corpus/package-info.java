/** Records the benchmark corpus: real runs of the workloads, profiled, sampled and plain. */
package io.jobfit.testbed.corpus;
