/** Recommendations: what to change in a family or script, why, and what it should save. */
package io.jobfit.core.advice;
