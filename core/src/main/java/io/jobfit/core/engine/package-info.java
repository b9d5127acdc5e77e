/** What an engine gives the pipeline. {@link io.jobfit.core.engine.Engine} is the entry point. */
package io.jobfit.core.engine;
