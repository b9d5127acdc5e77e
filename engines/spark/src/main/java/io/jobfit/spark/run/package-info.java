/** What is kept of one attempt of a Spark application, and how it is stored. */
package io.jobfit.spark.run;
