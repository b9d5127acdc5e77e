/** The step that matches new jobs in bulk, and the comparison of the matchers. */
package io.jobfit.matching;
