/** Starfish's two kinds of file: a task's BTrace trace, and a job's profile as XML. */
package io.jobfit.mapreduce.starfish;
