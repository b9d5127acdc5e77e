package io.jobfit.mapreduce.sizing;

import io.jobfit.contract.Probe;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.SettingsSpace;
import io.jobfit.core.sizing.Sizable;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.relative.NodeMoves;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.SafetyLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.tuning.MapReduceJob;
import io.jobfit.mapreduce.tuning.StageModel;
import io.jobfit.mapreduce.tuning.TuningUnit;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A MapReduce job or script, as a sizing query sees it.
 *
 * @param runs all of the tuning unit's
 */
public record MapReduceSizingModel(
    TuningUnit unit, List<Run> runs, ClusterContext context, Policy policy)
    implements SizingModel<Run> {
  @Override
  public List<Run> stages() {
    return new MapReduceJob(unit).baselines();
  }

  @Override
  public CurrentCluster cluster() {
    Run lead = unit.longestStage().run();
    return new CurrentCluster(
        unit.cluster().nodes(),
        NodeMoves.typeOf(lead, context),
        unit.cluster().describe(),
        lead.generation() == Run.Generation.YARN ? "YARN" : "Hadoop 1",
        unit.longestStage().job().baseline().clusterShare());
  }

  @Override
  public double inputRatioTo(Run run, int stage) {
    return Observation.of(run)
        .orElseThrow()
        .inputRatioTo(unit.stages().get(stage).job().observation());
  }

  @Override
  public OptionalDouble inputRatioTo(InputLayout input, List<Run> execution) {
    return inputScale(
        input, execution.stream().flatMap(run -> Observation.of(run).stream()).toList());
  }

  @Override
  public SizingModel<Run> scaled(double inputScale) {
    return with(unit.stages(), unit.question().scaled(inputScale));
  }

  /** A listing does not tell which stage of a script reads which files. */
  @Override
  public SizingModel<Run> reading(InputLayout input) {
    return unit.stages().size() == 1 ? remodelled(model -> model.reading(input)) : this;
  }

  @Override
  public SizingModel<Run> unshared() {
    return remodelled(JobModel::unshared);
  }

  private SizingModel<Run> remodelled(UnaryOperator<JobModel> change) {
    List<StageModel> stages = new ArrayList<>();
    for (StageModel stage : unit.stages()) {
      Forecaster job = stage.job().remodelled(change);
      stages.add(new StageModel(job, new SafetyLimits(job, runs, context, policy), stage.weight()));
    }
    return with(stages, unit.question());
  }

  private SizingModel<Run> with(List<StageModel> stages, Question question) {
    return new MapReduceSizingModel(
        new TuningUnit(stages, question, unit.allStagesKnown()), runs, context, policy);
  }

  @Override
  public Sizable sizable(
      String name,
      Set<Integer> timedStages,
      SettingsSpace.TuningOptions options,
      NodeEvidence evidence) {
    boolean mapOnly = stages().stream().allMatch(run -> run.reduces() == 0);
    List<Changes> listed =
        options.listed().stream()
            .map(Changes.NONE::withTyped)
            .map(one -> mapOnly ? one.without(Setting.REDUCES) : one)
            .distinct()
            .toList();
    boolean tunable = stages().stream().noneMatch(run -> run.uber() || run.isLauncher());
    return new ModelledJob(
        name,
        unit,
        timedStages,
        context,
        new SettingsSpace<>(
            new MapReduceJob(unit), MapReduceEngine.INSTANCE.settings(), options, listed, tunable),
        evidence);
  }

  /** A script's input is what its first stages read. */
  private static OptionalDouble inputScale(InputLayout input, List<Observation> stages) {
    List<Observation> first =
        stages.stream()
            .filter(
                observed -> stages.size() == 1 || !observed.run().has(Lineage.Trait.READS_STAGE))
            .toList();
    double stored = first.stream().mapToDouble(Observation::inputBytes).sum();
    if (stored <= 0) {
      return OptionalDouble.empty();
    }
    double scale = input.bytes() / stored;
    if (first.stream().allMatch(observed -> observed.run().profiled())) {
      double raw = first.stream().mapToDouble(MapReduceSizingModel::rawBytes).sum();
      double ratio = raw > 1.1 * stored ? stored / raw : CodecType.DEFLATE.typicalRatio();
      // A format may compress inside files whose names do not show it.
      boolean comparable = raw <= 1.1 * stored || input.compressedBytes() > 0;
      scale =
          comparable ? (input.bytes() + input.compressedBytes() * (1 / ratio - 1)) / raw : scale;
    }
    return OptionalDouble.of(Math.max(1e-6, Math.min(1e6, scale)));
  }

  private static double rawBytes(Observation observed) {
    double traced =
        observed
            .maps()
            .max(map -> map.probed(Probe.INPUT_RAW_BYTES) / Math.max(1, Tasks.inputBytes(map)));
    return Math.max(1, traced) * observed.inputBytes();
  }
}
