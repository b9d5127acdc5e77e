package io.jobfit.mapreduce.schedule;

/**
 * The seconds that a job spends waiting for its scheduler. In a short job they are most of its
 * time.
 *
 * @param firstGrant from launch to the first map
 * @param regrant from a task's end until another starts in its place
 * @param reduceGrant from the map that satisfies slow start to the first reducer
 * @param commit from the last task to the job's finish
 * @param mapRamp between two maps starting on one node, when there is room for both
 * @param reduceRamp the same for reducers
 */
public record Delays(
    double firstGrant,
    double regrant,
    double reduceGrant,
    double commit,
    double mapRamp,
    double reduceRamp) {

  public static final Delays NONE = new Delays(0, 0, 0, 0, 0, 0);

  /** With an application master that takes so many times as long to set up and to commit. */
  public Delays withMaster(double ratio) {
    return ratio == 1
        ? this
        : new Delays(firstGrant * ratio, regrant, reduceGrant, commit * ratio, mapRamp, reduceRamp);
  }

  Delays times(double by) {
    return new Delays(
        firstGrant * by,
        regrant * by,
        reduceGrant * by,
        commit * by,
        mapRamp * by,
        reduceRamp * by);
  }
}
