/**
 * One execution of a job, as its history and configuration describe it, with nothing secret left.
 */
package io.jobfit.mapreduce.run;
