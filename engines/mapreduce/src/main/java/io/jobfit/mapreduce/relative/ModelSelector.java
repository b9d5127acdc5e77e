package io.jobfit.mapreduce.relative;

import io.jobfit.mapreduce.learn.CostRanges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelTree;
import io.jobfit.mapreduce.learn.Regression;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.relative.TaskPairs.TaskPair;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Compares ways to learn a relative model by cross-validation, and keeps the best. */
public final class ModelSelector {
  private static final int FOLDS = 3;

  /** What a benchmark cannot show of how real jobs move. */
  private static final double LEAST_ERROR = 0.08;

  private final TaskPairs pairs;
  private final CostRanges ranges;
  private final Map<String, Function<List<Example>, Regression>> methods = new LinkedHashMap<>();

  /** Starts with the two methods that need no Spark: a plain ratio for each factor, and a line. */
  public ModelSelector(TaskPairs pairs) {
    CostRanges seen =
        CostRanges.of(pairs.all().stream().map(TaskPair::measured).distinct().toList());
    this.pairs = pairs;
    this.ranges = seen;
    methods.put("ratio", examples -> ModelTree.of(Linear.fit(examples, seen::isIndicator)));
    methods.put("linear", examples -> ModelTree.of(Linear.fit(examples, feature -> true)));
  }

  public ModelSelector with(String name, Function<List<Example>, Regression> method) {
    methods.put(name, method);
    return this;
  }

  /** The winner, fitted to all pairs. Of two that tie, the earlier and simpler wins. */
  public RelativeModel best() {
    Map<String, Map<String, double[]>> misses = new LinkedHashMap<>();
    Map<String, Double> errors = new LinkedHashMap<>();
    methods.forEach(
        (name, method) -> {
          Map<String, double[]> byJob = heldOutMisses(method);
          misses.put(name, byJob);
          errors.put(
              name,
              byJob.values().stream()
                  .flatMapToDouble(Arrays::stream)
                  .map(Math::abs)
                  .average()
                  .orElseThrow());
        });
    String winner = Collections.min(errors.entrySet(), Map.Entry.comparingByValue()).getKey();
    double variance =
        Objects.requireNonNull(misses.get(winner)).values().stream()
            .mapToDouble(job -> Math.pow(Arrays.stream(job).average().orElseThrow(), 2))
            .average()
            .orElseThrow();
    return new RelativeModel(
        winner,
        Objects.requireNonNull(methods.get(winner)).apply(examples(pair -> true)),
        ranges,
        pairs.delayRatio(),
        Math.max(LEAST_ERROR, Math.sqrt(variance)),
        pairs.workSeconds(),
        errors);
  }

  /** Tasks of one job have correlated noise, so a fold holds out whole jobs. */
  private Map<String, double[]> heldOutMisses(Function<List<Example>, Regression> method) {
    List<String> jobs = pairs.jobs();
    int folds = Math.min(FOLDS, jobs.size());
    Map<String, double[]> misses = new TreeMap<>();
    for (int fold = 0; fold < folds; fold++) {
      List<String> heldOut =
          IntStream.iterate(fold, i -> i < jobs.size(), i -> i + folds)
              .mapToObj(jobs::get)
              .toList();
      Regression model = method.apply(examples(pair -> !heldOut.contains(pair.job())));
      for (String job : heldOut) {
        misses.put(
            job,
            examples(pair -> pair.job().equals(job)).stream()
                .mapToDouble(one -> model.predict(one.features()) - one.label())
                .toArray());
      }
    }
    return misses;
  }

  private List<Example> examples(Predicate<TaskPair> wanted) {
    return pairs.all().stream().filter(wanted).map(pair -> pair.example(ranges)).toList();
  }
}
