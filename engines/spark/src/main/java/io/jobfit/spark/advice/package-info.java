/** What may be changed in a Spark application, why, and how the change reaches it. */
package io.jobfit.spark.advice;
