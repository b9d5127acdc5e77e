package io.jobfit.mapreduce.whatif;

import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.cluster.Cluster.Slots;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.TaskConcurrency;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;

/**
 * The capacity that a job gets. If its tasks waited while the cluster seemed free, its queue or
 * other jobs limited it to a share, which every prediction keeps.
 */
record ContainerPool(double share, Cap maps, Cap reduces, boolean uber) {

  /**
   * What limits one task type besides memory.
   *
   * @param running the job's own cap on its running tasks
   * @param vcores what a task takes of a node's, or 0 if the scheduler ignores them
   */
  record Cap(double running, double vcores) {
    static Cap of(Observation observed, String side, boolean byVcores) {
      double limit = observed.conf().number(0, "mapreduce.job.running." + side + ".limit");
      return new Cap(
          limit >= 1 ? limit : Integer.MAX_VALUE, byVcores ? taskVcores(observed, side) : 0);
    }

    double on(Cluster cluster) {
      return vcores == 0
          ? running
          : Math.min(running, cluster.nodes() * Math.floor(cluster.cores() / vcores));
    }
  }

  /** A job's configuration does not say whether vcores count, so that is inferred from the run. */
  static ContainerPool of(Observation observed, Cluster cluster, Delays delays) {
    ContainerPool byMemory = of(observed, cluster, delays, false);
    double vcores = taskVcores(observed, "map");
    long perNode =
        observed.concurrency().peakPerHost(task -> task.kind() == Attempt.Kind.MAP ? 1 : 0);
    boolean atTheLimit =
        cluster.capacity() instanceof Containers && perNode == (long) (cluster.cores() / vcores);
    return atTheLimit && (vcores > 1 || byMemory.share < 1)
        ? of(observed, cluster, delays, true)
        : byMemory;
  }

  private static ContainerPool of(
      Observation observed, Cluster cluster, Delays delays, boolean byVcores) {
    ContainerPool whole =
        new ContainerPool(
            1,
            Cap.of(observed, "map", byVcores),
            Cap.of(observed, "reduce", byVcores),
            observed.run().uber());
    Tasks maps = observed.maps();
    double capacity = whole.slots(TaskType.MAP, observed.settings(), cluster);
    double peak = Math.max(1, TaskConcurrency.peak(maps.all(), map -> 1));
    double grantedInALife = cluster.nodes() * maps.mean(map -> map.seconds()) / delays.mapRamp();
    long firstEnd = maps.all().stream().mapToLong(map -> map.finishMs()).min().orElseThrow();
    boolean waited = maps.all().get(maps.count() - 1).startMs() > firstEnd;
    boolean capped =
        waited && peak < 0.9 * Math.min(maps.count(), Math.min(capacity, 0.8 * grantedInALife));
    return capped ? whole.withShare(peak / capacity) : whole;
  }

  ContainerPool withShare(double other) {
    return new ContainerPool(other, maps, reduces, uber);
  }

  /** How many tasks of one side can run at once. */
  int slots(TaskType side, Settings settings, Cluster cluster) {
    if (uber) {
      return 1;
    }
    double capacity;
    if (cluster.capacity() instanceof Containers yarn) {
      capacity = (double) yarn.fitting(settings.containerMb(side), cluster.nodes());
    } else {
      Slots slots = (Slots) cluster.capacity();
      capacity = (double) cluster.nodes() * (side == TaskType.MAP ? slots.maps() : slots.reduces());
    }
    return (int)
        Math.max(
            1,
            Math.min(capacity * share + 1e-6, (side == TaskType.MAP ? maps : reduces).on(cluster)));
  }

  /** The memory that one task uses. */
  double taskGb(TaskType side, Settings settings, Cluster cluster) {
    if (cluster.capacity() instanceof Containers yarn) {
      return uber ? 0 : yarn.granted(settings.containerMb(side)) / 1024.0;
    }
    return 1;
  }

  static double masterShare(Cluster cluster) {
    return cluster.capacity() instanceof Containers yarn
        ? masterGb(cluster) * 1024 / yarn.nodeMb() / cluster.nodes()
        : 0;
  }

  static double masterGb(Cluster cluster) {
    return cluster.capacity() instanceof Containers yarn
        ? yarn.granted(yarn.masterMb()) / 1024.0
        : 0;
  }

  private static double taskVcores(Observation observed, String side) {
    return Math.max(1, observed.conf().number(1, "mapreduce." + side + ".cpu.vcores"));
  }
}
