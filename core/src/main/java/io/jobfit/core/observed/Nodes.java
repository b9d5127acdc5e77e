package io.jobfit.core.observed;

import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.cluster.Cluster.Containers;
import io.jobfit.core.cluster.Cluster.Slots;
import io.jobfit.core.cluster.ClusterEvidence.Period;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.run.Attempt;
import io.jobfit.core.run.JobConf;
import io.jobfit.core.run.Run;
import io.jobfit.core.run.Run.Generation;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.settings.Side;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** Infers the cluster that a run ran on, from its configuration and from what was seen running. */
public final class Nodes {
  private Nodes() {}

  /** What the cluster's file declares wins over what is inferred. */
  public static Cluster of(Observation seen, Site site) {
    Cluster cluster = fromHosts(seen, site);
    if (site.spec().nodes() != null || !seen.crowding().byHost().isEmpty()) {
      return cluster;
    }
    // With no host named, there were at least the nodes that the job filled.
    long atOnce = Crowding.peak(seen.maps().all(), map -> 1);
    long perNode =
        cluster.room() instanceof Containers yarn
            ? Math.max(1, yarn.fitting(seen.settings().containerMb(Side.MAP), 1))
            : ((Slots) cluster.room()).maps();
    return cluster.withNodes((int) Math.max(cluster.nodes(), (atOnce + perNode - 1) / perNode));
  }

  private static Cluster fromHosts(Observation seen, Site site) {
    Run run = seen.run();
    Period own = period(run, seen.crowding());
    Period all = site.evidence().periods().getOrDefault(periodKey(run), own).merge(own);
    if (run.purpose() == Run.Purpose.SAMPLE) {
      all = latestWiderThan(all, site).orElse(all);
    }
    int nodes = Math.max(1, all.hosts().size());
    JobConf conf = seen.conf();
    if (run.generation() == Generation.HADOOP_1) {
      int maps = Math.max(all.peakMaps(), whole(conf, 1, "mapred.tasktracker.map.tasks.maximum"));
      int reduces =
          Math.max(all.peakReduces(), whole(conf, 1, "mapred.tasktracker.reduce.tasks.maximum"));
      // Slots were set to about one for each core.
      int cores = Math.max(maps, site.spec().mapSlots() == null ? 1 : site.spec().mapSlots());
      return new Cluster(nodes, cores, new Slots(maps, reduces, 0)).as(site.spec());
    }
    int cores = whole(conf, Math.max(8, all.peakMaps()), "yarn.nodemanager.resource.cpu-vcores");
    Containers limits = limits(conf, seen.settings());
    // A client's configuration often keeps the default, whatever the nodes have.
    long nodeMb = Math.max(limits.nodeMb(), all.peakMemoryMb());
    if (run.conf() == null) {
      nodeMb = Math.max(nodeMb, (long) all.peakMaps() * limits.leastMb());
    }
    if (nodes == 1 && !run.uber()) {
      nodeMb = Math.max(nodeMb, all.peakMemoryMb() + limits.granted(limits.masterMb()));
    }
    Containers room =
        new Containers(
            (int) nodeMb, limits.leastMb(), limits.stepMb(), limits.mostMb(), limits.masterMb());
    return new Cluster(nodes, cores, room).as(site.spec());
  }

  /** A sample touches a node or two, and may be the first run of its week. */
  private static Optional<Period> latestWiderThan(Period own, Site site) {
    return own.hosts().size() > 2
        ? Optional.empty()
        : site.evidence().periods().entrySet().stream()
            .filter(period -> period.getValue().hosts().size() > own.hosts().size())
            .max(
                Comparator.comparing(
                        (Map.Entry<String, Period> period) -> period.getKey().replaceAll(".*/", ""))
                    .thenComparing(Map.Entry::getKey))
            .map(Map.Entry::getValue);
  }

  /**
   * A job id carries the time at which its scheduler started, which tells clusters' lives apart.
   */
  public static String periodKey(Run run) {
    String scheduler = run.jobId().substring(0, Math.max(0, run.jobId().lastIndexOf('_')));
    return scheduler + "/" + run.startMs() / Duration.ofDays(7).toMillis();
  }

  public static Period period(Run run, Crowding crowding) {
    long memoryMb = 0;
    JobConf conf = run.conf();
    if (conf != null && run.generation() == Generation.YARN && !run.uber()) {
      Settings settings = Settings.of(conf, run.generation());
      Containers limits = limits(conf, settings);
      int mapMb = limits.granted(settings.containerMb(Side.MAP));
      int reduceMb = limits.granted(settings.containerMb(Side.REDUCE));
      memoryMb = crowding.peakPerHost(task -> task.kind() == Attempt.Kind.MAP ? mapMb : reduceMb);
    }
    return new Period(
        crowding.byHost().keySet(),
        (int) crowding.peakPerHost(task -> task.kind() == Attempt.Kind.MAP ? 1 : 0),
        (int) crowding.peakPerHost(task -> task.kind() == Attempt.Kind.REDUCE ? 1 : 0),
        memoryMb);
  }

  private static Containers limits(JobConf conf, Settings settings) {
    int least = whole(conf, 1024, "yarn.scheduler.minimum-allocation-mb");
    int step =
        Grants.fair(conf) ? whole(conf, 1024, "yarn.scheduler.increment-allocation-mb") : least;
    double largest =
        Math.max(
            settings.containerMb(Side.MAP),
            settings.get(Setting.REDUCES) == 0 ? 0 : settings.containerMb(Side.REDUCE));
    return new Containers(
        whole(conf, 8192, "yarn.nodemanager.resource.memory-mb"),
        least,
        step,
        (int) Math.max(largest, whole(conf, 8192, "yarn.scheduler.maximum-allocation-mb")),
        whole(conf, 1536, "yarn.app.mapreduce.am.resource.mb"));
  }

  private static int whole(JobConf conf, int otherwise, String key) {
    double value = conf.number(otherwise, key);
    return value >= 1 && value <= 1e8 ? (int) value : otherwise;
  }
}
