/** What one run's history shows: its tasks, its data, its splits and its scheduler's delays. */
package io.jobfit.mapreduce.observed;
