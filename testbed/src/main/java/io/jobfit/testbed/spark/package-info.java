/** Real Spark on the local YARN cluster, and the trial of its advice. */
package io.jobfit.testbed.spark;
