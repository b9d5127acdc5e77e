/**
 * PStorM's evaluation (its section 7), on a recorded corpus: who matches right, and what it gains.
 */
package io.jobfit.evaluation.matchers;
