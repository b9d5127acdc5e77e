/** The Hadoop settings that jobfit models: their names, ranges and values. */
package io.jobfit.mapreduce.settings;
