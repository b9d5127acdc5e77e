/** Seeded generators of skewed input. The same data set always gives the same bytes. */
package io.jobfit.workloads.data;
