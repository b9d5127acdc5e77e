/**
 * The files of Spark's event logs: their names, codecs, parts and archives, and a verdict on each.
 */
package io.jobfit.spark.reader;
