/** The Elastisizer's comparison of training benchmarks (its section 8.4). */
package io.jobfit.evaluation.benchmarks;
