/**
 * Finds history files, pairs them with their configurations and makes runs of them, without Spark.
 * {@link io.jobfit.ingest.files.HistoryFiles} is the way in.
 */
package io.jobfit.ingest.files;
