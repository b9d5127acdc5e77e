/** How advice reaches MapReduce jobs, and how their runs show it. */
package io.jobfit.mapreduce.outcome;
