/** Trained models as plain data, and their evaluation. */
package io.jobfit.mapreduce.learn;
