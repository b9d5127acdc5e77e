/** Hive on Tez as an engine. A DAG is a run, a vertex a stage, and a container an executor. */
package io.jobfit.tez;
