/**
 * The Java agent that measures a task. The {@code *Probes} classes are BTrace scripts, which {@link
 * io.jobfit.profiler.agent.Weaver} has BTrace put into Hadoop's classes. The package is on the boot
 * class path, so it reaches Hadoop by reflection alone, and nothing in it may throw into Hadoop.
 */
package io.jobfit.profiler.agent;
