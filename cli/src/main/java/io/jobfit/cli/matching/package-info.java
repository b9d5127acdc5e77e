/** The commands that match MapReduce jobs to stored profiles. */
package io.jobfit.cli.matching;
