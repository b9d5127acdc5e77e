/** The commands that profile and sample MapReduce jobs. */
package io.jobfit.cli.profiling;
