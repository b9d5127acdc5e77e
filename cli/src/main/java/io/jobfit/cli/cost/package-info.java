/** The commands that say which jobs there are, and what they cost. */
package io.jobfit.cli.cost;
