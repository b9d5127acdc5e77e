/** What Hadoop does in each phase of a task, counted in records and bytes. */
package io.jobfit.mapreduce.phases;
