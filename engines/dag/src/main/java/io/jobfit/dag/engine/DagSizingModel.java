package io.jobfit.dag.engine;

import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.ClusterShape;
import io.jobfit.core.sizing.InputLayout;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.SettingsSpace;
import io.jobfit.core.sizing.Sizable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A family, as a sizing query moves it to other inputs and clusters. */
record DagSizingModel<R extends SubmittedRun>(
    DagModeler<R> modeler,
    R baseline,
    DagForecaster forecaster,
    TuningRules rules,
    Conditions conditions)
    implements SizingModel<R> {

  @Override
  public List<R> stages() {
    return List.of(baseline);
  }

  @Override
  public CurrentCluster cluster() {
    return new CurrentCluster(
        conditions.pool().nodes(),
        modeler.nodeTypeName(baseline),
        conditions.pool().describe(),
        "YARN",
        1);
  }

  @Override
  public double inputRatioTo(R run, int stage) {
    return run.observed().inputScaleBeside(baseline.observed());
  }

  /**
   * A task reads only some columns of a file, so only a log that sizes the whole files can be
   * compared.
   */
  @Override
  public OptionalDouble inputRatioTo(InputLayout input, List<R> execution) {
    double bytes =
        baseline.dag().stages().stream()
            .flatMap(stage -> Stream.ofNullable(stage.scannedFiles()))
            .distinct()
            .mapToDouble(files -> (double) files.bytes())
            .sum();
    return bytes > 0 ? OptionalDouble.of(input.bytes() / bytes) : OptionalDouble.empty();
  }

  @Override
  public SizingModel<R> scaled(double inputScale) {
    return new DagSizingModel<>(
        modeler, baseline, forecaster, rules, conditions.scaled(inputScale));
  }

  @Override
  public SizingModel<R> reading(InputLayout input) {
    return this;
  }

  @Override
  public SizingModel<R> unshared() {
    return this;
  }

  @Override
  public Sizable sizable(
      String name,
      Set<Integer> timedStages,
      SettingsSpace.TuningOptions options,
      NodeEvidence evidence) {
    return new Movable(this, name, options, modeler.nodeType(baseline, evidence));
  }

  /** A job that has the cluster to itself fills it. One that competes keeps its slots. */
  private static final class Movable implements Sizable {
    private final DagSizingModel<?> model;
    private final String name;
    private final @Nullable NodeType today;
    private final DagJob.Fit fit;
    private final SettingsSpace<Overrides> settings;

    <R extends SubmittedRun> Movable(
        DagSizingModel<R> model,
        String name,
        SettingsSpace.TuningOptions options,
        @Nullable NodeType today) {
      this.model = model;
      this.name = name;
      this.today = today;
      this.fit =
          options.objective() == Objective.TIME
              ? DagJob.Fit.FILL_CLUSTER
              : DagJob.Fit.SHARE_CLUSTER;
      List<Overrides> listed =
          options.listed().stream()
              .map(
                  one ->
                      new Overrides(
                          one.stream()
                              .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))))
              .toList();
      this.settings =
          new SettingsSpace<>(
              job(model.conditions, DagJob.Fit.AS_SET),
              model.modeler.catalog(),
              options,
              listed,
              model.modeler.whyLeaveAlone(model.baseline).isEmpty());
    }

    private DagJob job(Conditions there, DagJob.Fit how) {
      return new DagJob(
          model.forecaster, null, model.rules, model.forecaster.asItRan(), there, how);
    }

    private DagJob on(ClusterShape target) {
      NodeType type = target.type();
      Conditions there = type == null ? model.conditions : model.conditions.moved(today, type);
      return job(there.on(there.pool().withNodes(target.nodes()), true), fit);
    }

    @Override
    public Placed place(ClusterShape target) throws CannotRunException {
      DagJob there = on(target);
      try {
        Overrides values = settings.choose(target, there);
        return new PlacedDag(
            name,
            model.forecaster,
            there,
            values,
            () -> settings.risk(there, values),
            assumed(target.type()));
      } catch (CannotRunException refusal) {
        throw new CannotRunException(name + ": " + refusal.getMessage());
      }
    }

    private List<String> assumed(@Nullable NodeType type) {
      return type == null || today != null
          ? List.of()
          : List.of(
              "A core is assumed to be as fast as today's. Give today's node_type in the cluster"
                  + " file.");
    }

    @Override
    public Optional<Placed> today(int nodes) {
      Conditions here = model.conditions.on(model.conditions.pool().withNodes(nodes), false);
      return Optional.of(
          new PlacedDag(
              name,
              model.forecaster,
              job(here, DagJob.Fit.AS_SET),
              Overrides.NONE,
              () -> "",
              List.of()));
    }

    @Override
    public Runnable tune(ClusterShape target) {
      return settings.tune(target, on(target));
    }
  }
}
