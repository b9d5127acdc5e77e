package io.jobfit.mapreduce.schedule;

/**
 * A job, as the scheduler sees it.
 *
 * @param sharedPool whether maps and reducers compete for capacity, as they do on YARN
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
  private static final double RAMP_UP_LIMIT = 0.5;

  /** While reducers ramp up, the maps' progress is looked at about this often. */
  private static final int LOOKS = 16;

  int mapsBeforeReduces() {
    return (int) Math.ceil(slowstart * maps.count() - 1e-6);
  }

  /**
   * The share of a shared pool that reducers may use. A map must always fit with them. As in
   * Hadoop, a map's share counts as needed until its container is back.
   */
  double reducersLimit(int mapsStarted, int mapsPassed, int mapContainers) {
    if (mapsStarted == maps.count()) {
      return 1;
    }
    double done = Math.min(mapsPassed / (double) maps.count(), RAMP_UP_LIMIT);
    int unneeded = maps.slots() - (maps.count() - mapsStarted) - mapContainers;
    return Math.min(Math.max(done * maps.slots(), unneeded), maps.slots() - 1) / maps.slots();
  }

  /**
   * The most maps that may follow each other in one container before reducers get their turn.
   *
   * @param asked whether reducers are being asked for already
   */
  int longestMapRow(int mapsStarted, int reducersWaiting, boolean asked) {
    if (reducersWaiting == 0 || slowstart == 1) {
      return Integer.MAX_VALUE;
    }
    if (!asked) {
      return (mapsBeforeReduces() - mapsStarted) / maps.slots();
    }
    return mapsStarted < maps.count() * RAMP_UP_LIMIT
        ? maps.count() / maps.slots() / LOOKS
        : Integer.MAX_VALUE;
  }
}
