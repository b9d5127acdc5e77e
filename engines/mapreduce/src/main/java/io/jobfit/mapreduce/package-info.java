/**
 * MapReduce, with the Hive queries and Pig scripts that run on it. {@link
 * io.jobfit.mapreduce.MapReduceEngine} is the way in.
 */
package io.jobfit.mapreduce;
