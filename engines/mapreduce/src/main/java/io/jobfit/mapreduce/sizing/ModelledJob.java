package io.jobfit.mapreduce.sizing;

import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.WorkloadSimulator;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.ClusterShape;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.SettingsSpace;
import io.jobfit.core.sizing.Sizable;
import io.jobfit.mapreduce.relative.NodeMove;
import io.jobfit.mapreduce.relative.NodeMoves;
import io.jobfit.mapreduce.schedule.ClusterWorkload;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.Reasons;
import io.jobfit.mapreduce.tuning.TuningUnit;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A job or script that has history, so that the what-if engine can move it and tune it. */
final class ModelledJob implements Sizable {
  private final String name;
  private final TuningUnit unit;
  private final ClusterContext context;
  private final SettingsSpace<Changes> settings;
  private final NodeEvidence evidence;
  private final Set<Integer> timedStages;
  private final double[] noise;
  private final Map<NodeType, NodeMove> moves = new ConcurrentHashMap<>();

  /**
   * Makes one.
   *
   * @param timedStages those that the workload runs; settings must suit the script's others too
   */
  ModelledJob(
      String name,
      TuningUnit unit,
      Set<Integer> timedStages,
      ClusterContext context,
      SettingsSpace<Changes> settings,
      NodeEvidence evidence) {
    this.name = name;
    this.unit = unit;
    this.timedStages = timedStages;
    this.context = context;
    this.settings = settings;
    this.evidence = evidence;
    this.noise = unit.stages().stream().mapToDouble(stage -> stage.job().noise()).toArray();
  }

  @Override
  public Placed place(ClusterShape target) throws CannotRunException {
    TuningUnit there = on(target);
    try {
      return new PlacedJob(there, move(target), settings.choose(target, new MapReduceJob(there)));
    } catch (CannotRunException refusal) {
      throw new CannotRunException(name + ": " + refusal.getMessage());
    }
  }

  @Override
  public Optional<Placed> today(int nodes) {
    return Optional.of(
        new PlacedJob(on(new ClusterShape(null, nodes)), NodeMove.NONE, Changes.NONE));
  }

  @Override
  public Runnable tune(ClusterShape target) {
    return settings.tune(target, new MapReduceJob(on(target)));
  }

  private NodeMove move(ClusterShape target) {
    NodeType type = target.type();
    return type == null
        ? NodeMove.NONE
        : moves.computeIfAbsent(
            type, unused -> NodeMoves.of(unit.longestStage().job(), context, type, evidence));
  }

  private TuningUnit on(ClusterShape target) {
    return new TuningUnit(
        unit.stages(), move(target).ask(unit.question(), target.nodes()), unit.allStagesKnown());
  }

  private final class PlacedJob implements Placed {
    private final TuningUnit there;
    private final NodeMove move;
    private final Changes changes;

    PlacedJob(TuningUnit there, NodeMove move, Changes changes) {
      this.there = there;
      this.move = move;
      this.changes = changes;
    }

    @Override
    public EvidenceLevel evidence() {
      return move.evidence();
    }

    @Override
    public List<String> assumed() {
      return move.assumed();
    }

    @Override
    public Time time(int stage, double scale) {
      Forecast forecast = there.stages().get(stage).job().forecast(question(scale));
      double runNoise = Math.min(noise[stage], forecast.sigma());
      return new Time(
          forecast.seconds(),
          runNoise,
          Math.sqrt(forecast.sigma() * forecast.sigma() - runNoise * runNoise),
          false);
    }

    @Override
    public WorkloadSimulator.Load load(
        WorkloadSimulator simulator, int stage, double scale, double seconds) {
      Forecaster job = there.stages().get(stage).job();
      Question question = question(scale);
      ClusterWorkload.JobEntry entry = job.entry(question, job.cluster(question), List.of());
      return entry.stretched(seconds / entry.alone().finish());
    }

    private Question question(double scale) {
      return there.question().with(changes).scaled(scale);
    }

    @Override
    public Candidate.JobPlan plan() {
      Changes real = changes;
      Map<Setting, String> reasons = new EnumMap<>(Setting.class);
      for (Setting setting : changes.settings()) {
        if (there.stages().stream()
            .allMatch(stage -> stage.job().settings().get(setting) == changes.get(setting))) {
          real = real.without(setting);
        } else if (settings.isListed()) {
          reasons.put(setting, "The best of the values that the query lists.");
        }
      }
      return new Candidate.JobPlan(
          name,
          timedStages.stream().mapToDouble(stage -> time(stage, 1).seconds()).sum(),
          Reasons.explain(there, real, reasons),
          settings.risk(new MapReduceJob(there), real));
    }
  }
}
