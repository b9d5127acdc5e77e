package io.jobfit.evaluation.benchmarks;

import io.jobfit.contract.Stamps;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.relative.BenchmarkRun;
import io.jobfit.mapreduce.relative.TaskPairs;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.whatif.Forecast;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Repeats the Elastisizer's section 8.4. Models from each training benchmark predict a workload
 * that none was fitted to, from each node type to each other.
 */
final class BenchmarkComparison {
  /** The paper leaves this workload out of Apriori, to see how it does on a new job. */
  private static final String NEW_JOB = "tf-idf";

  private final List<Run> runs;
  private final List<Run> workload;
  private final Function<TaskPairs, RelativeModel> train;

  /**
   * One benchmark's figures. The errors are medians, as a share of the real value.
   *
   * @param seconds its jobs' time on one type, as the mean of the types
   * @param costError in the workload's cost factors, task by task
   * @param historyError in time, when the source run's traces are left out
   * @param coverage the share of real times inside the 80% interval
   * @param validation each method's mean error in cross-validation, and {@code wins} how often it
   *     won
   */
  record Row(
      String benchmark,
      double seconds,
      int predictions,
      double timeError,
      double historyError,
      double newJobError,
      double costError,
      double coverage,
      Map<String, Double> validation,
      Map<String, Long> wins) {}

  private record Trial(String job, double error, boolean covered) {}

  /**
   * Prepares one.
   *
   * @param runs the benchmarks', and production runs of the same jobs and data on each type
   */
  BenchmarkComparison(List<Run> runs, Function<TaskPairs, RelativeModel> train) {
    this.runs = runs;
    this.workload =
        runs.stream()
            .filter(
                run ->
                    run.purpose() == RunPurpose.PRODUCTION
                        && Observation.possible(run)
                        && !type(run).isEmpty())
            .toList();
    this.train = train;
    if (workload.stream().map(BenchmarkComparison::type).distinct().count() < 2) {
      throw new BadInputException(
          "The comparison needs a workload's runs on two node types, stamped with "
              + Stamps.NODE_TYPE
              + ".");
    }
  }

  /** With no model: a core is taken to be a core. */
  Row withoutModel() {
    return score("none", 0, name -> NodeSpeedRatio.same(), List.of());
  }

  /** Empty if the benchmark has not run on two types. */
  Optional<Row> of(String benchmark, boolean withNewJob) {
    List<Run> own =
        runs.stream()
            .filter(run -> benchmark.equals(Observation.confOf(run).text(Stamps.BENCHMARK_NAME)))
            .filter(run -> withNewJob || !run.name().contains(NEW_JOB))
            .toList();
    Map<String, RelativeModel> models = new TreeMap<>();
    TaskPairs.among(own.stream().flatMap(run -> BenchmarkRun.of(run).stream()).toList())
        .forEach(pairs -> models.put(pairs.name(), train.apply(pairs)));
    if (models.isEmpty()) {
      return Optional.empty();
    }
    double seconds =
        own.stream()
            .filter(run -> run.finishMs() != null && run.submitMs() != null)
            .collect(
                Collectors.groupingBy(
                    BenchmarkComparison::type,
                    Collectors.summingDouble(
                        run ->
                            (Objects.requireNonNull(run.finishMs())
                                    - Objects.requireNonNull(run.submitMs()))
                                / 1000.0)))
            .values()
            .stream()
            .mapToDouble(Double::doubleValue)
            .average()
            .orElse(0);
    return Optional.of(
        score(
            withNewJob ? benchmark : benchmark + " without " + NEW_JOB,
            seconds,
            name -> models.containsKey(name) ? models.get(name) : NodeSpeedRatio.same(),
            models.values()));
  }

  private Row score(
      String name,
      double seconds,
      Function<String, NodeSpeedRatio> paces,
      Collection<RelativeModel> models) {
    List<Trial> traced = trials(paces, UnaryOperator.identity());
    DoubleStream costErrors =
        TaskPairs.among(
                workload.stream().flatMap(run -> BenchmarkRun.of(run, "").stream()).toList())
            .stream()
            .flatMapToDouble(
                pairs ->
                    pairs.all().stream()
                        .mapToDouble(pair -> error(pair, paces.apply(pairs.name()))));
    return new Row(
        name,
        seconds,
        traced.size(),
        median(traced.stream().mapToDouble(Trial::error)),
        median(trials(paces, Run::withoutTraces).stream().mapToDouble(Trial::error)),
        median(
            traced.stream()
                .filter(trial -> trial.job().contains(NEW_JOB))
                .mapToDouble(Trial::error)),
        median(costErrors),
        traced.stream().filter(Trial::covered).count() / (double) traced.size(),
        models.stream()
            .flatMap(model -> model.errors().entrySet().stream())
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey,
                    TreeMap::new,
                    Collectors.averagingDouble(Map.Entry::getValue))),
        models.stream()
            .collect(
                Collectors.groupingBy(RelativeModel::method, TreeMap::new, Collectors.counting())));
  }

  private static double error(TaskPairs.TaskPair pair, NodeSpeedRatio model) {
    double ratio = model.ratio(pair.side(), pair.factor(), pair.measured());
    return Math.abs(Math.expm1(Math.log(ratio) - pair.logRatio()));
  }

  private List<Trial> trials(Function<String, NodeSpeedRatio> paces, UnaryOperator<Run> shown) {
    List<Trial> trials = new ArrayList<>();
    for (Run source : workload) {
      Run seen = shown.apply(source);
      Forecaster job = new Forecaster(seen, List.of(seen), ClusterContext.unknown(seen.cluster()));
      for (Run target : workload) {
        if (target.name().equals(source.name()) && !type(target).equals(type(source))) {
          Observation real = Observation.of(target).orElseThrow();
          NodeSpeedRatio speedRatio = paces.apply(RelativeModel.name(type(source), type(target)));
          Forecast forecast =
              job.forecast(
                  new Question(
                      Changes.NONE,
                      1,
                      spec(JobModel.alone(real).cluster()),
                      null,
                      StatisticOverrides.NONE,
                      speedRatio));
          trials.add(
              new Trial(
                  source.name(),
                  Math.abs(forecast.seconds() / real.seconds() - 1),
                  real.seconds() >= forecast.secondsLow()
                      && real.seconds() <= forecast.secondsHigh()));
        }
      }
    }
    return trials;
  }

  private static ClusterSpec spec(Cluster cluster) {
    if (cluster.capacity() instanceof Cluster.Slots slots) {
      return new ClusterSpec(
          "", cluster.nodes(), null, cluster.cores(), null, slots.maps(), slots.reduces(), null);
    }
    return new ClusterSpec(
        "",
        cluster.nodes(),
        ((Cluster.Containers) cluster.capacity()).nodeMb(),
        cluster.cores(),
        null,
        null,
        null,
        null);
  }

  private static String type(Run run) {
    return Objects.requireNonNullElse(Observation.confOf(run).text(Stamps.NODE_TYPE), "");
  }

  private static double median(DoubleStream values) {
    return new Median().evaluate(values.toArray());
  }
}
