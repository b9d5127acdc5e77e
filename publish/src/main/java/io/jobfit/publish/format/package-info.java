/** Writes tables as CSV, JSON and Parquet. */
package io.jobfit.publish.format;
