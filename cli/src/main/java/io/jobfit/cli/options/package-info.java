/** The options that several commands share, and what they read. */
package io.jobfit.cli.options;
