/**
 * The hard limits of tuning: what Hadoop rejects, and what could break a job or alter its output.
 */
package io.jobfit.mapreduce.safety;
