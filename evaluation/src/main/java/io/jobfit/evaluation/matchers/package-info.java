/**
 * PStorM's evaluation (its section 6), on a recorded corpus: who matches right, and what it gains.
 */
package io.jobfit.evaluation.matchers;
