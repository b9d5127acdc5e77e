/** Reads a job's configuration, and keeps of it only what is allowed and holds no secret. */
package io.jobfit.mapreduce.conf;
