/** What is kept of a DAG, its settings, and how the model sees both. */
package io.jobfit.tez.run;
