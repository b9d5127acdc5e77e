package io.jobfit.mapreduce.observed;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.cluster.Cluster.Slots;
import io.jobfit.mapreduce.cluster.ContainerSizes;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats.Period;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Infers the cluster that a run ran on, from its configuration and from what was seen running. */
public final class ClusterInference {
  private ClusterInference() {}

  /** What the cluster's file declares wins over what is inferred. */
  public static Cluster of(Observation observed, ClusterContext context) {
    Cluster cluster = fromHosts(observed, context);
    if (context.spec().nodes() != null || !observed.concurrency().byHost().isEmpty()) {
      return cluster;
    }
    // With no host named, there were at least the nodes that the job filled.
    long atOnce = TaskConcurrency.peak(observed.maps().all(), map -> 1);
    long perNode =
        cluster.capacity() instanceof Containers yarn
            ? Math.max(1, yarn.fitting(observed.settings().containerMb(TaskType.MAP), 1))
            : ((Slots) cluster.capacity()).maps();
    return cluster.withNodes((int) Math.max(cluster.nodes(), (atOnce + perNode - 1) / perNode));
  }

  private static Cluster fromHosts(Observation observed, ClusterContext context) {
    Run run = observed.run();
    Period own = period(run, observed.concurrency());
    Period all =
        MapReduceClusterStats.of(context).periods().getOrDefault(periodKey(run), own).merge(own);
    if (run.purpose() == RunPurpose.SAMPLE) {
      all = latestWiderThan(all, context).orElse(all);
    }
    int nodes = Math.max(1, all.hosts().size());
    JobConf conf = observed.conf();
    if (run.generation() == Generation.HADOOP_1) {
      int maps = Math.max(all.peakMaps(), whole(conf, 1, "mapred.tasktracker.map.tasks.maximum"));
      int reduces =
          Math.max(all.peakReduces(), whole(conf, 1, "mapred.tasktracker.reduce.tasks.maximum"));
      // Slots were set to about one for each core.
      int cores = Math.max(maps, context.spec().mapSlots() == null ? 1 : context.spec().mapSlots());
      return new Cluster(nodes, cores, new Slots(maps, reduces, 0)).as(context.spec());
    }
    int cores = whole(conf, Math.max(8, all.peakMaps()), "yarn.nodemanager.resource.cpu-vcores");
    Containers limits = limits(run, observed.settings(), all.containers());
    // A client's configuration often keeps the default, whatever the nodes have.
    long nodeMb = Math.max(limits.nodeMb(), all.peakMemoryMb());
    if (run.conf() == null) {
      nodeMb = Math.max(nodeMb, (long) all.peakMaps() * limits.leastMb());
    }
    if (nodes == 1 && !run.uber()) {
      nodeMb = Math.max(nodeMb, all.peakMemoryMb() + limits.granted(limits.masterMb()));
    }
    return new Cluster(nodes, cores, limits.withNodeMb((int) nodeMb)).as(context.spec());
  }

  /** A sample touches a node or two, and may be the first run of its week. */
  private static Optional<Period> latestWiderThan(Period own, ClusterContext context) {
    return own.hosts().size() > 2
        ? Optional.empty()
        : MapReduceClusterStats.of(context).periods().entrySet().stream()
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
    return periodKey(run, 0);
  }

  private static String periodKey(Run run, int weeksBefore) {
    String scheduler = run.jobId().substring(0, Math.max(0, run.jobId().lastIndexOf('_')));
    return scheduler + "/" + (run.startMs() / Duration.ofDays(7).toMillis() - weeksBefore);
  }

  /** What the cluster showed in the run's week and in the one before. */
  public static Optional<Period> recent(Run run, MapReduceClusterStats stats) {
    return Stream.of(periodKey(run, 0), periodKey(run, 1))
        .map(stats.periods()::get)
        .filter(Objects::nonNull)
        .reduce(Period::merge);
  }

  /**
   * Whether the client's configuration has the cluster's own limits, and not Hadoop's defaults or
   * another cluster's.
   */
  public static boolean confShowsScheduler(Observation observed) {
    JobConf.Entry nodeMb = observed.conf().entry("yarn.nodemanager.resource.memory-mb");
    return nodeMb != null
        && nodeMb.source() != JobConf.ValueSource.DEFAULT
        && explainsGrants(
            configured(observed.conf(), observed.settings()), observed.run(), observed.settings());
  }

  public static Period period(Run run, TaskConcurrency concurrency) {
    long memoryMb = 0;
    ContainerSizes sizes = ContainerSizes.UNKNOWN;
    JobConf conf = run.conf();
    if (conf != null && run.generation() == Generation.YARN && !run.uber()) {
      Settings settings = run.settings();
      sizes = sizes(run, settings);
      Containers limits = limits(run, settings, sizes);
      int mapMb = limits.granted(settings.containerMb(TaskType.MAP));
      int reduceMb = limits.granted(settings.containerMb(TaskType.REDUCE));
      memoryMb =
          concurrency.peakPerHost(task -> task.kind() == Attempt.Kind.MAP ? mapMb : reduceMb);
    }
    return new Period(
        concurrency.byHost().keySet(),
        (int) concurrency.peakPerHost(task -> task.kind() == Attempt.Kind.MAP ? 1 : 0),
        (int) concurrency.peakPerHost(task -> task.kind() == Attempt.Kind.REDUCE ? 1 : 0),
        memoryMb,
        sizes,
        Map.of());
  }

  private static ContainerSizes sizes(Run run, Settings settings) {
    ContainerSizes sizes = ContainerSizes.UNKNOWN;
    for (TaskType side : TaskType.values()) {
      if (Tasks.any(run, side.kind())) {
        int granted = ContainerMemory.grantedMb(run, side);
        int master = masterMb(Observation.confOf(run));
        sizes =
            sizes.merge(
                new ContainerSizes(
                    granted,
                    granted,
                    Math.max(master, granted > 0 ? granted : (int) settings.containerMb(side))));
      }
    }
    return sizes;
  }

  /** Only the ResourceManager's own settings count, so the grants win over the client's copy. */
  private static Containers limits(Run run, Settings settings, ContainerSizes granted) {
    Containers conf = configured(Observation.confOf(run), settings);
    return granted.stepMb() == 0 || explainsGrants(conf, run, settings)
        ? conf
        : new Containers(
            conf.nodeMb(),
            granted.leastMb(),
            granted.stepMb(),
            Math.max(conf.mostMb(), granted.largestMb()),
            conf.masterMb());
  }

  /** Hadoop 2's counters may show the request, which says nothing of the rounding. */
  private static boolean explainsGrants(Containers limits, Run run, Settings settings) {
    for (TaskType side : TaskType.values()) {
      int granted = ContainerMemory.grantedMb(run, side);
      double asked = settings.containerMb(side);
      boolean showsRounding =
          granted > asked || (granted == asked && Observation.confOf(run).isHadoop3());
      if (showsRounding && granted != limits.granted(asked)) {
        return false;
      }
    }
    return true;
  }

  /** The container of a run's application master, as its configuration has it rounded. */
  static int grantedMasterMb(Run run) {
    Containers limits = configured(Observation.confOf(run), run.settings());
    return limits.granted(limits.masterMb());
  }

  private static int masterMb(JobConf conf) {
    return whole(conf, 1536, "yarn.app.mapreduce.am.resource.mb");
  }

  private static Containers configured(JobConf conf, Settings settings) {
    int least = whole(conf, 1024, "yarn.scheduler.minimum-allocation-mb");
    int step =
        SchedulerDelays.fair(conf)
            ? whole(conf, 1024, "yarn.scheduler.increment-allocation-mb")
            : least;
    double largest =
        Math.max(
            settings.containerMb(TaskType.MAP),
            settings.get(Setting.REDUCES) == 0 ? 0 : settings.containerMb(TaskType.REDUCE));
    return new Containers(
        whole(conf, 8192, "yarn.nodemanager.resource.memory-mb"),
        least,
        step,
        (int) Math.max(largest, whole(conf, 8192, "yarn.scheduler.maximum-allocation-mb")),
        masterMb(conf));
  }

  private static int whole(JobConf conf, int otherwise, String key) {
    double value = conf.number(otherwise, key);
    return value >= 1 && value <= 1e8 ? (int) value : otherwise;
  }
}
