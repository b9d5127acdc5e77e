package io.jobfit.core.schedule;

/**
 * A job, as the scheduler sees it.
 *
 * @param sharedPool whether maps and reducers take room from each other, as they do on YARN
 * @param slowstart the share of maps that must finish before reducers are asked for
 * @param earlyShare the share of a reducer's work that it can do before the last map ends
 */
public record JobLoad(
    TaskLoad maps,
    TaskLoad reduces,
    int nodes,
    boolean sharedPool,
    double slowstart,
    double earlyShare,
    Delays delays) {}
