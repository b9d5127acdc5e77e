/** The commands that run or report on a night. */
package io.jobfit.cli.nightly;
