/** The sweep: from the stored runs to cluster statistics, advice, grids and sizing answers. */
package io.jobfit.sizing;
