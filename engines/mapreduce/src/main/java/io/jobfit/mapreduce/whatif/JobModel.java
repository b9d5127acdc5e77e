package io.jobfit.mapreduce.whatif;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.observed.Splits.SplitPlan;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.Phase;
import io.jobfit.mapreduce.phases.ReduceFlow;
import io.jobfit.mapreduce.phases.ReduceTask;
import io.jobfit.mapreduce.schedule.Contention;
import io.jobfit.mapreduce.schedule.Delays;
import io.jobfit.mapreduce.schedule.JobLoad;
import io.jobfit.mapreduce.schedule.Schedule;
import io.jobfit.mapreduce.schedule.Scheduler;
import io.jobfit.mapreduce.schedule.TaskLoad;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Prediction.TaskPrediction;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A job's model, fitted to one run: phase models give a virtual profile, and a simulation of the
 * scheduler turns it into a time. What the model misses when it replays that run is carried into
 * every answer, so with nothing changed it gives the run's own time.
 */
public final class JobModel {
  /** The logarithm of an input that is much the same. */
  private static final double NEAR = 0.2;

  private final Observation observation;
  private final Cluster cluster;
  private final Dataflow data;
  private final Splits splits;
  private final Delays delays;
  private final ContainerPool pool;
  private final MapSide mapSide;
  private final @Nullable ReduceSide reduceSide;
  private final double largestMapBytes;
  private final CpuCounter mapCpu;
  private final CpuCounter reduceCpu;
  private final ReplayCorrection replay;
  private final Supplier<List<JobModel>> fitAlternatives;
  private volatile @Nullable List<JobModel> alternatives;

  /** A job's virtual profile, before it is scheduled. */
  private record VirtualProfile(
      MapTask map, ReduceTask reduce, TaskPrediction maps, TaskPrediction reduces, JobLoad load) {}

  public JobModel(Observation observation, ClusterContext context) {
    this(RunEvidence.of(observation, context));
  }

  private JobModel(RunEvidence evidence) {
    this(evidence, evidence.bottlenecks());
  }

  private JobModel(RunEvidence evidence, Bottlenecks bottlenecks) {
    this(
        evidence,
        bottlenecks.likeliest(),
        List.of(bottlenecks.slowDevices(), bottlenecks.fastDevices()));
  }

  private JobModel(RunEvidence run, Explanation explanation, List<Explanation> others) {
    RunEvidence evidence = run.withCoreShare(explanation.coreShare());
    this.observation = evidence.observation();
    this.cluster = evidence.cluster();
    this.data = evidence.data();
    this.splits = evidence.splits();
    this.delays = evidence.delays();
    this.pool = evidence.pool();
    this.mapSide =
        new MapSide(
            evidence.maps(),
            CostFit.of(evidence.maps(), explanation),
            observation.run().generation(),
            perNode(TaskType.MAP, observation.mapCount(), observation.settings(), cluster));
    SideEvidence reducers = evidence.reducers();
    this.reduceSide =
        reducers == null
            ? null
            : new ReduceSide(
                observation,
                data,
                cluster,
                reducers,
                CostFit.of(reducers, explanation),
                explanation.waitGrows(),
                perNode(
                    TaskType.REDUCE, observation.run().reduces(), observation.settings(), cluster));
    this.fitAlternatives =
        () ->
            others.stream()
                .map(
                    other -> other.equals(explanation) ? this : new JobModel(run, other, List.of()))
                .toList();
    this.largestMapBytes = observation.maps().max(Tasks::inputBytes);
    VirtualProfile asItRan = virtual(asItRan());
    this.mapCpu = CpuCounter.of(observation, TaskType.MAP, asItRan.maps().times());
    this.reduceCpu = CpuCounter.of(observation, TaskType.REDUCE, asItRan.reduces().times());
    this.replay = ReplayCorrection.of(observation, Scheduler.FAST, asItRan.load());
  }

  /** A composite: the data of one job, on the cluster of another, at the costs of two more. */
  private JobModel(
      Observation observation,
      Dataflow data,
      Splits splits,
      ContainerPool pool,
      JobModel own,
      JobModel map,
      JobModel reduce,
      ReplayCorrection replay) {
    this.observation = observation;
    this.cluster = own.cluster;
    this.data = data;
    this.splits = splits;
    this.delays = own.delays;
    this.pool = pool;
    this.mapSide = map.mapSide;
    this.reduceSide =
        own.reduceSide == null || reduce.reduceSide == null ? own.reduceSide : reduce.reduceSide;
    this.largestMapBytes = own.largestMapBytes;
    this.mapCpu = map.mapCpu;
    this.reduceCpu = reduce.reduceCpu;
    this.replay = replay;
    this.fitAlternatives =
        () ->
            IntStream.range(0, own.alternatives().size())
                .mapToObj(
                    i ->
                        new JobModel(
                            observation,
                            data,
                            splits,
                            pool,
                            own.alternatives().get(i),
                            map.alternatives().get(i),
                            reduce.alternatives().get(i),
                            replay.equals(own.replay) ? own.alternatives().get(i).replay : replay))
                .toList();
  }

  /**
   * An answer's time under the other explanations that the run allows, relative to its own: with
   * the slowest devices, and with the fastest. Each replays the run, so near it they all agree.
   */
  List<Double> otherwise(ResolvedQuestion scenario, Prediction answer) {
    boolean near =
        Math.abs(Math.log(scenario.inputScale())) < NEAR
            && scenario.reducers() == observation.run().reduces()
            && scenario.cluster().equals(cluster)
            && scenario.statistics().values().isEmpty()
            && scenario.settings().setAlike(observation.settings());
    return near
        ? List.of(1.0, 1.0)
        : alternatives().stream()
            .map(other -> other.predict(scenario).seconds() / answer.seconds())
            .toList();
  }

  private List<JobModel> alternatives() {
    List<JobModel> fitted = alternatives;
    if (fitted == null) {
      fitted = fitAlternatives.get();
      alternatives = fitted;
    }
    return fitted;
  }

  /** How many of so many tasks run at once on each node. */
  private double perNode(TaskType side, int count, Settings settings, Cluster target) {
    return Math.max(
        1, Math.min(count, pool.slots(side, settings, target)) / (double) target.nodes());
  }

  /** The model that a run gives with nothing else known of its cluster. */
  public static JobModel alone(Observation observation) {
    return new JobModel(observation, ClusterContext.unknown(observation.run().cluster()));
  }

  /** This job, with the costs and the spread of other jobs' maps and reducers. */
  public JobModel withCostsOf(JobModel map, JobModel reduce) {
    return new JobModel(observation, data, splits, pool, this, map, reduce, replay);
  }

  /** This job, with its maps cut from these files. */
  public JobModel reading(InputLayout input) {
    return new JobModel(
        observation, data, new Splits(observation, input), pool, this, this, this, replay);
  }

  /** This job, with the whole cluster even if its run was limited to a share. */
  public JobModel unshared() {
    return new JobModel(observation, data, splits, pool.withShare(1), this, this, this, replay);
  }

  /** The job that this sample was cut from. It has not run, so no miss is carried over. */
  public JobModel scaledTo(Observation whole, JobModel map, JobModel reduce) {
    return new JobModel(
        whole,
        Dataflow.of(whole),
        new Splits(whole),
        pool,
        this,
        map,
        reduce,
        ReplayCorrection.EXACT);
  }

  /** The run's own settings, input and cluster. */
  public ResolvedQuestion asItRan() {
    return new ResolvedQuestion(
        observation.settings(), observation.run().reduces(), 1, cluster, StatisticOverrides.NONE);
  }

  /** Replays the run with another scheduler, to predict with that one. */
  public ReplayCorrection replay(Scheduler scheduler) {
    return ReplayCorrection.of(observation, scheduler, load(asItRan()));
  }

  JobLoad load(ResolvedQuestion scenario) {
    return virtual(scenario).load();
  }

  public Prediction predict(ResolvedQuestion scenario) {
    return predict(scenario, replay);
  }

  public Prediction predict(ResolvedQuestion scenario, ReplayCorrection by) {
    Settings settings = scenario.settings();
    Cluster target = scenario.cluster();
    VirtualProfile job = virtual(scenario);
    Schedule schedule = by.scheduler().run(job.load());
    double seconds = by.corrected(schedule);
    double gbSeconds =
        schedule.mapSeconds() * pool.taskGb(TaskType.MAP, settings, target)
            + schedule.reduceSeconds() * pool.taskGb(TaskType.REDUCE, settings, target)
            + seconds * ContainerPool.masterGb(target);
    double cpuSeconds = mapCpu.seconds(job.maps()) + reduceCpu.seconds(job.reduces());
    return new Prediction(
        seconds, gbSeconds, cpuSeconds, job.map(), job.reduce(), job.maps(), job.reduces());
  }

  private VirtualProfile virtual(ResolvedQuestion scenario) {
    Settings settings = scenario.settings();
    Cluster target = scenario.cluster();
    int reducers = scenario.reducers();
    double scale = scenario.inputScale();
    Dataflow flows =
        scenario.statistics().values().isEmpty()
            ? data
            : scenario.statistics().applyTo(observation, data);
    double coreRatio = target.cores() / (double) cluster.cores();
    SplitPlan cut = splits.cut(settings, scale);
    Delays waits = delays.withMaster(target.speedRatio().delayRatio());
    PhaseTimes mapTimes =
        mapSide.times(
            target.speedRatio(), perNode(TaskType.MAP, cut.maps(), settings, target), coreRatio);
    MapTask map = mapSide.run(flows, settings, cut, reduceSide == null ? 0 : reducers, mapTimes);
    int mapSlots = pool.slots(TaskType.MAP, settings, target);
    TaskPrediction mapShape =
        new TaskPrediction(cut.maps(), mapSlots, largestMapBytes * cut.largestScale(), mapTimes);
    TaskLoad maps =
        new TaskLoad(
            cut.maps(),
            mapTimes.total(),
            mapSide.spread(cut, mapTimes),
            mapSide.demand.contention().onNodes(coreRatio),
            mapSlots);
    boolean shared = target.capacity() instanceof Cluster.Containers;
    if (reduceSide == null) {
      JobLoad load = new JobLoad(maps, TaskLoad.NONE, target.nodes(), shared, 1, 0, waits);
      TaskPrediction none = new TaskPrediction(0, 0, 0, new PhaseTimes(mapSide.costs, 1));
      return new VirtualProfile(map, ReduceTask.NONE, mapShape, none, load);
    }
    PhaseTimes times =
        reduceSide.times(
            target.speedRatio(), perNode(TaskType.REDUCE, reducers, settings, target), coreRatio);
    ReduceFlow flow =
        new ReduceFlow(
            Math.max(1, map.finalRecords() * cut.maps() / reducers),
            flows.groups() * scale / reducers,
            flows.groupsPerRecord(),
            flows.writtenBytes() * scale / reducers,
            cut.maps(),
            Math.min(cut.maps(), target.nodes()));
    ReduceTask reduce = reduceSide.run(flow, flows, settings, times);
    int slots = pool.slots(TaskType.REDUCE, settings, target);
    TaskPrediction shape =
        new TaskPrediction(
            reducers, slots, reduce.shuffleBytes() * reduceSide.skew.peak(reducers), times);
    TaskLoad reduces =
        new TaskLoad(
            reducers,
            times.total(),
            reduceSide.skew.spread(reducers, times),
            reduceSide.demand.contention().onNodes(coreRatio),
            slots);
    // The last wave's maps end one by one, so about half of their output comes too late to overlap.
    double lateOutput = 0.5 * Math.min(1, mapSlots / (double) cut.maps());
    double early = times.seconds(Phase.SETUP) + times.seconds(Phase.SHUFFLE) * (1 - lateOutput);
    double slowstart = pool.uber() ? 1 : settings.get(Setting.SLOWSTART);
    JobLoad load =
        new JobLoad(maps, reduces, target.nodes(), shared, slowstart, early / times.total(), waits);
    return new VirtualProfile(map, reduce, mapShape, shape, load);
  }

  /** The run that the model was fitted to. */
  public Observation observation() {
    return observation;
  }

  /** The cluster that the run ran on. */
  public Cluster cluster() {
    return cluster;
  }

  /** How much a slow minute on one node weighs: more on few nodes, and with few cores to spare. */
  double sensitivityToNoise() {
    return Math.min(1, mapSide.demand.contention().demand()) / Math.sqrt(cluster.nodes());
  }

  /** How a side's tasks slow each other. */
  public Contention contention(TaskType side) {
    return (side == TaskType.MAP || reduceSide == null ? mapSide.demand : reduceSide.demand)
        .contention();
  }

  public Splits splits() {
    return splits;
  }

  /** The share of the cluster that the run was limited to, or 1. */
  public double clusterShare() {
    return pool.share();
  }

  /** The largest reducer's input at this count, relative to the largest one observed. */
  public double largestReducerScale(int reducers) {
    int observed = observation.run().reduces();
    return reduceSide == null
        ? 1
        : reduceSide.skew.peak(reducers) / reducers / (reduceSide.skew.peak(observed) / observed);
  }

  public Dataflow data() {
    return data;
  }

  @Nullable Costs costs(TaskType side) {
    if (side == TaskType.MAP) {
      return mapSide.costs;
    }
    return reduceSide == null ? null : reduceSide.costs;
  }
}
