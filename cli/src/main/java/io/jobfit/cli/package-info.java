/**
 * The command line: arguments, wiring and printing. Every command's class is loaded at each start,
 * so only the {@code batch} package may touch Spark, HBase or Hadoop.
 */
package io.jobfit.cli;
