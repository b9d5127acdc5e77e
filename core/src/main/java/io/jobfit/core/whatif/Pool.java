package io.jobfit.core.whatif;

import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.cluster.Cluster.Containers;
import io.jobfit.core.cluster.Cluster.Slots;
import io.jobfit.core.observed.Crowding;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.observed.Tasks;
import io.jobfit.core.schedule.Delays;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.settings.Side;

/**
 * The room that a job gets. One whose tasks waited while the cluster seemed to have room was held
 * to a share of it, by its queue or by other jobs, and keeps that share in every prediction.
 *
 * @param mapLimit the job's own cap on running maps
 * @param reduceLimit the job's own cap on running reducers
 */
record Pool(double share, double mapLimit, double reduceLimit, boolean uber) {

  static Pool of(Observation seen, Cluster cluster, Delays delays) {
    Pool whole =
        new Pool(
            1,
            limit(seen, "mapreduce.job.running.map.limit"),
            limit(seen, "mapreduce.job.running.reduce.limit"),
            seen.run().uber());
    Tasks maps = seen.maps();
    double room = whole.slots(Side.MAP, seen.settings(), cluster);
    double peak = Math.max(1, Crowding.peak(maps.all(), map -> 1));
    double grantedInALife = cluster.nodes() * maps.mean(map -> map.seconds()) / delays.mapRamp();
    long firstEnd = maps.all().stream().mapToLong(map -> map.finishMs()).min().orElseThrow();
    boolean waited = maps.all().get(maps.count() - 1).startMs() > firstEnd;
    boolean held =
        waited && peak < 0.9 * Math.min(maps.count(), Math.min(room, 0.8 * grantedInALife));
    return held ? new Pool(peak / room, whole.mapLimit, whole.reduceLimit, whole.uber) : whole;
  }

  /** How many tasks of one side can run at once. */
  int slots(Side side, Settings settings, Cluster cluster) {
    if (uber) {
      return 1;
    }
    double room;
    if (cluster.room() instanceof Containers yarn) {
      room = (double) yarn.fitting(settings.containerMb(side), cluster.nodes());
    } else {
      Slots slots = (Slots) cluster.room();
      room = (double) cluster.nodes() * (side == Side.MAP ? slots.maps() : slots.reduces());
    }
    return (int)
        Math.max(1, Math.min(room * share + 1e-6, side == Side.MAP ? mapLimit : reduceLimit));
  }

  /** The memory that one task holds. */
  double taskGb(Side side, Settings settings, Cluster cluster) {
    if (cluster.room() instanceof Containers yarn) {
      return uber ? 0 : yarn.granted(settings.containerMb(side)) / 1024.0;
    }
    return 1;
  }

  static double masterGb(Cluster cluster) {
    return cluster.room() instanceof Containers yarn ? yarn.granted(yarn.masterMb()) / 1024.0 : 0;
  }

  private static double limit(Observation seen, String key) {
    double limit = seen.conf().number(0, key);
    return limit >= 1 ? limit : Integer.MAX_VALUE;
  }
}
