/** What all engines share, as plain Java. Nothing here knows an engine, Spark, HBase or Hadoop. */
package io.jobfit.core;
