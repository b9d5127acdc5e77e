/**
 * How costs change from one node type to another: by paired benchmark runs, or by specifications.
 */
package io.jobfit.mapreduce.relative;
