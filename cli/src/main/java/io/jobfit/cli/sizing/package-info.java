/** The commands that size clusters. */
package io.jobfit.cli.sizing;
