/** The jobs of the training benchmarks, on both of Hadoop's APIs. */
package io.jobfit.workloads.jobs;
