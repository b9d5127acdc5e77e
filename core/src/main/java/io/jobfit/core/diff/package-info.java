/**
 * Why one run took longer than another. An engine lays out the two, and the causes are told apart
 * here.
 */
package io.jobfit.core.diff;
