/** The commands that repeat the papers' evaluations. Not shipped. */
package io.jobfit.evaluation;
