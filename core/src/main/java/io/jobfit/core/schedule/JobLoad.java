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
    Delays delays) {

  /** Hadoop gives reducers at most this share of the pool while maps wait. */
  static final double RAMP_UP_LIMIT = 0.5;

  int mapsBeforeReduces() {
    return (int) Math.ceil(slowstart * maps.count() - 1e-6);
  }

  /** How much slower each task runs while this many are at work. */
  double slowdown(int workingMaps, int workingReduces) {
    int tasks = workingMaps + workingReduces;
    if (tasks == 0) {
      return 1;
    }
    double demand = (workingMaps * maps.demand() + workingReduces * reduces.demand()) / tasks;
    return Contention.slowdown(demand * Contention.neighbours(tasks, nodes));
  }
}
