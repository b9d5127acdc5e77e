/** Measures the error of predictions on runs that they were not made from. */
package io.jobfit.core.backtest;
