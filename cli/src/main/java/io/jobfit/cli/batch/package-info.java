/** Starts the store and Spark, and runs the batch steps on them. Questions never load this. */
package io.jobfit.cli.batch;
