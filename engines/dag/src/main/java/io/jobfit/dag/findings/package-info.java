/** What is wrong with a run of a DAG, and what that costs. Each engine words its own remedies. */
package io.jobfit.dag.findings;
