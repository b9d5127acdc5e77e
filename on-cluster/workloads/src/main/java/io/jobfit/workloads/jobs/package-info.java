/** The benchmark jobs of the Elastisizer and PStorM papers, on both of Hadoop's APIs and in Pig. */
package io.jobfit.workloads.jobs;
