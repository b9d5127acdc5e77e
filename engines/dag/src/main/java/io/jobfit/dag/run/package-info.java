/** What a run of a DAG did, in the terms that Spark and Tez share. */
package io.jobfit.dag.run;
