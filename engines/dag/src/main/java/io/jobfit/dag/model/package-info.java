/**
 * Predicts a DAG's time and executor-seconds under other settings and input. {@link DagModel} is
 * the way in. It splits each stage's task time into its causes, lays the stages on the slots that
 * there would be, and corrects the result by how far off it is on the family's other runs.
 */
package io.jobfit.dag.model;
