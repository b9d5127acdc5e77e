package io.jobfit.profilestore;

import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Generates the features of a cluster's jobs. Ten runs in a row are of one family, and differ by a
 * few percent. As on real clusters, many jobs are Hive's, and many pass each record on once.
 */
public final class GeneratedProfiles {
  private static final List<FlowGraph> GRAPHS =
      Stream.of("exit", "loop>0,1 exit", "branch>1,2 work>2 exit", "loop>1,2 loop>0,1 exit")
          .map(FlowGraph::parse)
          .toList();

  private GeneratedProfiles() {}

  public static Features run(int number) {
    return run(number / 10, "job_" + number, "Job" + number / 10);
  }

  /** Another run of a family. Every other one has had its classes renamed. */
  public static Features probe(int family) {
    return run(family, "probe_" + family, (family % 2 == 0 ? "Job" : "Renamed") + family);
  }

  private static Features run(int family, String jobId, String name) {
    SplittableRandom kind = new SplittableRandom(family);
    SplittableRandom day = new SplittableRandom(jobId.hashCode());
    boolean hive = kind.nextDouble() < 0.5;
    double width = 120 * Math.exp(kind.nextGaussian()) * noise(day);
    double pairs = kind.nextDouble() < 0.4 ? 1 : Math.exp(2 * kind.nextGaussian()) * noise(day);
    double outputWidth = 40 * Math.exp(0.8 * kind.nextGaussian()) * noise(day);
    double group = 1 + Math.exp(2 + kind.nextGaussian());
    TaskFeatures map =
        new TaskFeatures(
            Map.of(
                Category.MAPPER,
                hive ? "ExecMapper" : name,
                Category.IN_FORMATTER,
                "TextInputFormat",
                Category.MAP_OUT_KEY,
                "Text"),
            hive ? null : GRAPHS.get(kind.nextInt(GRAPHS.size())),
            Map.of(
                Statistic.INPUT_PAIR_WIDTH,
                width,
                Statistic.MAP_PAIRS_SEL,
                pairs,
                Statistic.MAP_SIZE_SEL,
                pairs * outputWidth / width),
            Map.of(CostFactor.MAP_CPU_COST, 1000 * Math.exp(kind.nextGaussian()) * noise(day)));
    TaskFeatures reduce =
        new TaskFeatures(
            Map.of(
                Category.REDUCER,
                hive ? "ExecReducer" : "Reducer" + kind.nextInt(50),
                Category.RED_OUT_KEY,
                "Text"),
            hive ? null : GRAPHS.get(1),
            Map.of(
                Statistic.REDUCE_PAIRS_PER_GROUP,
                group,
                Statistic.REDUCE_PAIRS_SEL,
                1 / group,
                Statistic.REDUCE_SIZE_SEL,
                kind.nextDouble()),
            Map.of(CostFactor.REDUCE_CPU_COST, 500 * Math.exp(kind.nextGaussian()) * noise(day)));
    Features.Identity run =
        new Features.Identity(
            "c",
            jobId,
            "family-" + family,
            "family-" + family,
            name,
            hive ? Submitter.HIVE : Submitter.JAVA,
            false,
            false,
            day.nextInt(1000));
    return new Features(
        run,
        0,
        1e9 * Math.exp(2 * kind.nextGaussian()) * noise(day),
        "",
        map,
        kind.nextDouble() < 0.2 ? null : reduce);
  }

  private static double noise(SplittableRandom day) {
    return Math.exp(0.04 * day.nextGaussian());
  }
}
