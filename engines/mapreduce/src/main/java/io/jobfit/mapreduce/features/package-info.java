/** The features by which runs are compared: PStorM's static and dynamic ones, and their index. */
package io.jobfit.mapreduce.features;
