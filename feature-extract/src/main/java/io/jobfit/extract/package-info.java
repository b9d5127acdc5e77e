/** The step that stores what is in job jars, and the features of the runs that matchers read. */
package io.jobfit.extract;
