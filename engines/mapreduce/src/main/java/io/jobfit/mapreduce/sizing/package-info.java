/** Moves MapReduce jobs to other clusters, for sizing queries. */
package io.jobfit.mapreduce.sizing;
