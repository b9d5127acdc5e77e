/** Sorts tables and writes them as CSV, JSON and Parquet, with the work shared among tasks. */
package io.jobfit.publish.format;
