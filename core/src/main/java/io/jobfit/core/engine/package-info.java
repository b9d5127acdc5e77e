/**
 * What an execution engine gives the pipeline. {@link io.jobfit.core.engine.Engine} is the way in.
 */
package io.jobfit.core.engine;
