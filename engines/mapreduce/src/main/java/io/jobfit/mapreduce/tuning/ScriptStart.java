package io.jobfit.mapreduce.tuning;

import io.jobfit.contract.ScriptTerms;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Where a Hive query or Pig script that has never run starts from: what similar ones needed.
 *
 * @param similar the nearest first
 * @param changes those that most of them needed, and that cannot break any script
 * @param withheld the others that most of them needed, as the one with the most memory has them
 */
public record ScriptStart(List<Neighbour> similar, List<Change> changes, List<Change> withheld) {
  private static final int MOST_NEIGHBOURS = 5;

  /** Two queries share a fifth or so of their words just by being queries. */
  private static final double LEAST_SIMILARITY = 0.4;

  /** These change neither a task's memory use nor what it writes as the job's output. */
  private static final Set<Setting> HARMLESS =
      EnumSet.of(Setting.COMPRESS_MAP_OUTPUT, Setting.SLOWSTART, Setting.SPILL_PERCENT);

  /** A script that has run, and the share of their words that the two have in common. */
  public record Neighbour(Recommendation advice, double similarity) {}

  /**
   * Finds the start.
   *
   * @param statements the terms of each statement of the new script
   * @param advise gives the advice for the script that a stored run is a stage of
   */
  public static ScriptStart of(
      Submitter submitter,
      List<String> statements,
      List<Features> stored,
      Function<Features.Identity, Recommendation> advise) {
    ToDoubleFunction<Features> similarity = run -> similarity(statements, run.terms());
    Set<String> seen = new HashSet<>();
    List<Neighbour> similar =
        stored.stream()
            .filter(run -> run.run().submitter() == submitter)
            .filter(run -> resembles(statements, run.terms()))
            .sorted(
                Comparator.comparingDouble(similarity)
                    .reversed()
                    .thenComparing(Features.NEWEST_FIRST))
            .filter(run -> seen.add(run.run().unitKey()))
            .limit(MOST_NEIGHBOURS)
            .map(run -> new Neighbour(advise.apply(run.run()), similarity.applyAsDouble(run)))
            .toList();
    Map<String, List<Change>> byKey = new TreeMap<>();
    similar.stream()
        .map(Neighbour::advice)
        .sorted(Comparator.comparingDouble(ScriptStart::containersMb).reversed())
        .flatMap(advice -> advice.changes().stream())
        .forEach(
            change ->
                byKey.computeIfAbsent(change.setting(), key -> new ArrayList<>()).add(change));
    List<Change> changes = new ArrayList<>();
    List<Change> withheld = new ArrayList<>();
    byKey.forEach(
        (key, all) -> {
          if (2 * all.size() > similar.size()) {
            String reason =
                "Advised for %d of %d similar scripts.".formatted(all.size(), similar.size());
            (HARMLESS.containsAll(Setting.setBy(key)) ? changes : withheld)
                .add(new Change(key, all.get(0).current(), all.get(0).recommended(), reason));
          }
        });
    return new ScriptStart(similar, changes, withheld);
  }

  /** Whether a stored script with these terms could be a neighbour. */
  public static boolean resembles(List<String> statements, String terms) {
    return similarity(statements, terms) >= LEAST_SIMILARITY;
  }

  private static double similarity(List<String> statements, String terms) {
    return statements.stream()
        .mapToDouble(statement -> ScriptTerms.similarity(statement, terms))
        .max()
        .orElse(0);
  }

  private static double containersMb(Recommendation advice) {
    Changes changes = Changes.of(advice.changes());
    return Arrays.stream(TaskType.values())
        .filter(side -> changes.has(side.container()))
        .mapToDouble(side -> changes.get(side.container()))
        .sum();
  }
}
