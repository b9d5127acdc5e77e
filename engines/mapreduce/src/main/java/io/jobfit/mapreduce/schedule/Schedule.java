package io.jobfit.mapreduce.schedule;

/**
 * How a job would run, in seconds from the start of its workload, which for a job alone is its
 * launch.
 *
 * @param mapSeconds the time that containers or slots are used by maps, summed over the tasks
 * @param reduceSeconds the same for reducers, with their wait for the last map
 */
public record Schedule(
    double launch, double mapsEnd, double finish, double mapSeconds, double reduceSeconds) {}
