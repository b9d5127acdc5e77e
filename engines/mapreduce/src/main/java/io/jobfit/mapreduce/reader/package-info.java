/** Pairs a history with its configuration and traces, and makes runs of them. */
package io.jobfit.mapreduce.reader;
