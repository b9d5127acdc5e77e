package io.jobfit.mapreduce.schedule;

/**
 * The maps or the reducers of a job, as the scheduler sees them.
 *
 * @param seconds the mean task's time alone on its node
 * @param slots how many can run at once when they have the job's share of the cluster to themselves
 */
public record TaskLoad(
    int count, double seconds, TaskTimeSpread spread, Contention contention, int slots) {
  public static final TaskLoad NONE = new TaskLoad(0, 0, TaskTimeSpread.EVEN, Contention.NONE, 1);

  /** A row takes at most this share of the waves that are left. */
  private static final double ROW_SHARE = 0.75;

  public TaskLoad {
    if (count < 0 || slots < 1 || !Double.isFinite(seconds) || seconds < 0) {
      throw new IllegalArgumentException(
          "Cannot schedule %d tasks of %s s in %d slots".formatted(count, seconds, slots));
    }
  }

  TaskLoad times(double by) {
    return new TaskLoad(count, seconds * by, spread, contention, slots);
  }

  /** How many fit in this share of the pool. */
  int fitting(double share) {
    return Math.max(0, (int) (share * slots + 1e-6));
  }

  /** Rows shorten toward the end, so that all containers still finish together. */
  int row(int waiting, int limit) {
    return Math.max(1, Math.min(limit, (int) (ROW_SHARE * waiting / slots)));
  }

  /** The time of the longest task at or after this index. */
  double longestSeconds(int from) {
    int longest = Math.min(count - 1, spread.longestFrom(from));
    return spread.sum(longest, longest + 1) * seconds;
  }
}
