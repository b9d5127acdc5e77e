/** The model, as plain Java. Nothing here knows Spark, HBase or Hadoop. */
package io.jobfit.core;
