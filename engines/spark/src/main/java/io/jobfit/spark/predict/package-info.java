/** Puts Spark's runs, settings and what-ifs into the terms of the DAG model, and answers them. */
package io.jobfit.spark.predict;
