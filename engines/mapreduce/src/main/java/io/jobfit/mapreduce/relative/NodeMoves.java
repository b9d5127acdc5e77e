package io.jobfit.mapreduce.relative;

import io.jobfit.contract.Stamps;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.pricing.NodeType;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.timings.Timings;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Moves a job to another type of node. */
public final class NodeMoves {
  private static final double NOISE_OF_A_TIMING = 0.09;
  private static final double ERROR_OF_AN_EVEN_RATIO = 0.06;
  private static final int ROUNDS = 4;

  private NodeMoves() {}

  /** The relative models that are in use among these. */
  public static Map<String, RelativeModel> inUse(List<TrainedModel> stored) {
    Map<String, RelativeModel> models = new TreeMap<>();
    stored.stream()
        .sorted(Comparator.comparingInt(TrainedModel::version))
        .forEach(
            model -> {
              if (model.accepted() && model.parameters() instanceof RelativeModel relative) {
                models.put(model.name(), relative);
              }
            });
    return models;
  }

  /** The type of the nodes that a run ran on: by the cluster's file, or else by its own stamp. */
  public static @Nullable String typeOf(Run run, ClusterContext context) {
    String declared = context.spec().nodeType();
    String type = declared != null ? declared : Observation.confOf(run).text(Stamps.NODE_TYPE);
    return type == null ? null : type.toLowerCase(Locale.ROOT);
  }

  /** By the best evidence that there is. */
  public static NodeMove of(
      Forecaster job, ClusterContext context, NodeType target, NodeEvidence evidence) {
    Run run = job.run();
    String source = typeOf(run, context);
    if (target.name().equals(source)) {
      return NodeMove.NONE;
    }
    ClusterSpec spec =
        run.generation() == Run.Generation.YARN ? target.withContainers() : target.withSlots();
    List<String> assumed = new ArrayList<>();
    if (run.generation() == Run.Generation.YARN && target.yarnMb() == 0) {
      assumed.add(
          "YARN is assumed to have %d MB on each node.".formatted(target.memoryForTasksMb()));
    } else if (run.generation() == Run.Generation.HADOOP_1 && target.slots().maps() == 0) {
      assumed.add(
          "Each node is assumed to have %d map and %d reduce slots."
              .formatted(spec.mapSlots(), spec.reduceSlots()));
    }
    if (source != null
        && evidence.models().get(RelativeModel.name(source, target.name()))
            instanceof RelativeModel paired) {
      return new NodeMove(spec, paired, EvidenceLevel.PAIRED_PROFILES, assumed);
    }
    List<Timings.TimingRow> timed = evidence.timings().of(run, target.name());
    if (timed.stream().anyMatch(Timings.TimingRow::completed)) {
      assumed.add("The timed runs are assumed to have had today's settings.");
      return new NodeMove(spec, calibrated(job, spec, timed), EvidenceLevel.TIMINGS, assumed);
    }
    NodeType known = source == null ? null : evidence.catalogue().find(source).orElse(null);
    if (known == null) {
      assumed.add(
          source == null
              ? "A core is assumed to be as fast as today's. Give today's node_type in the cluster"
                  + " file."
              : "A core is assumed to be as fast as today's, since the catalogue lacks "
                  + source
                  + ".");
    }
    return new NodeMove(
        spec,
        SpecificationSpeedRatio.between(known, target),
        EvidenceLevel.SPECIFICATIONS,
        assumed);
  }

  /** The uniform speed ratio that fits the timed runs. A time-out counts only as a lower bound. */
  private static NodeSpeedRatio calibrated(
      Forecaster job, ClusterSpec target, List<Timings.TimingRow> timed) {
    double bytes = job.observation().inputBytes();
    double by = 1;
    for (int round = 0; round < ROUNDS; round++) {
      double sum = 0;
      int count = 0;
      for (Timings.TimingRow row : timed) {
        double scale =
            row.inputBytes() > 0 && bytes > 0 ? Math.min(1e6, row.inputBytes() / bytes) : 1;
        Question question =
            new Question(
                Changes.NONE,
                scale,
                target,
                row.nodes(),
                StatisticOverrides.NONE,
                new NodeSpeedRatio.Even(by, 0));
        double miss = Math.log(row.seconds() / job.forecast(question).seconds());
        if (row.completed() || (miss > 0 && row.inputBytes() > 0)) {
          sum += miss;
          count++;
        }
      }
      by *= Math.exp(sum / count);
    }
    long completed = timed.stream().filter(Timings.TimingRow::completed).count();
    return new NodeSpeedRatio.Even(
        by, Math.hypot(ERROR_OF_AN_EVEN_RATIO, NOISE_OF_A_TIMING / Math.sqrt((double) completed)));
  }
}
