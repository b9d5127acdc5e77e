/**
 * MapReduce, with the Hive queries and Pig scripts that run on it. {@link
 * io.jobfit.mapreduce.MapReduceEngine} is the entry point.
 */
package io.jobfit.mapreduce;
