/** Prints results as tables, JSON and CSV. */
package io.jobfit.cli.output;
