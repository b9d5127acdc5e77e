/** Spark's settings: those that are modelled, those that are kept, and the containers they give. */
package io.jobfit.spark.settings;
