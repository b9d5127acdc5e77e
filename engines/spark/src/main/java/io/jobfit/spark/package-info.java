/** Spark as an engine. {@link io.jobfit.spark.SparkEngine} is the way in. */
package io.jobfit.spark;
