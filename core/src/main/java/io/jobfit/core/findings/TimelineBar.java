package io.jobfit.core.findings;

import java.io.Serializable;

/**
 * One task on a job's timeline, in seconds from the launch.
 *
 * @param advised whether it is predicted with the advice, or else was seen
 */
public record TimelineBar(boolean advised, String side, int task, double start, double finish)
    implements Serializable {}
