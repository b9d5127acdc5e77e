/**
 * The engine interface, for any engine that has stages and executors. It supplies its settings and
 * its rules.
 */
package io.jobfit.dag.engine;
