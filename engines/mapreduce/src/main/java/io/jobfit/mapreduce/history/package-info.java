/**
 * Reads the three formats of MapReduce job history as a stream of events, and folds the events into
 * jobs. {@link io.jobfit.mapreduce.history.HistoryReader} is the way in.
 */
package io.jobfit.mapreduce.history;
