/** The benchmark workloads' command line. */
package io.jobfit.workloads;
