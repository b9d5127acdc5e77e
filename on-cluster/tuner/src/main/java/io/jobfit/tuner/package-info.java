/** Gives an unmodified job its recommendation as it is submitted. See docs/advice.md. */
package io.jobfit.tuner;
