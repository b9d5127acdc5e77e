package io.jobfit.mapreduce.match;

import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.settings.TaskType;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A matcher's answer.
 *
 * @param map null for No Match
 * @param reduce null for No Match, or if the probe has no reducers
 * @param stages how it came about
 */
public record Match(
    String matcher,
    Features.Identity probe,
    boolean hasReducers,
    @Nullable MatchedRun map,
    @Nullable MatchedRun reduce,
    List<MatchingStep> stages)
    implements Serializable {

  /** What a stored run is to the probe, nearest first. */
  public enum MatchType {
    /** A run of its own family. */
    OWN,
    /** The same code, which does the same to its data. */
    SAME,
    /** Another job that behaves like it. */
    ALIKE
  }

  /**
   * The run that is matched on one side.
   *
   * @param confidence from 0 to 1; a rank, and no probability
   */
  public record MatchedRun(Features.Identity run, MatchType matchType, double confidence)
      implements Serializable {}

  /** One step of the search, with how many profiles it left. */
  public record MatchingStep(TaskType side, String name, int left, String detail)
      implements Serializable {}

  public Match {
    stages = List.copyOf(stages);
  }

  static Match of(
      Matchers matcher,
      Features probe,
      @Nullable MatchedRun map,
      @Nullable MatchedRun reduce,
      List<MatchingStep> stages) {
    boolean reduces = probe.reduce() != null;
    return new Match(matcher.label(), probe.run(), reduces, map, reduces ? reduce : null, stages);
  }

  /** A job that has run needs no other. */
  public static Match own(Features probe, Features.Identity run) {
    MatchedRun pick = new MatchedRun(run, MatchType.OWN, 1);
    MatchingStep stage =
        new MatchingStep(
            TaskType.MAP, "own history", 1, "The job has run, as " + run.jobId() + ".");
    return of(Matchers.DEFAULT, probe, pick, pick, List.of(stage));
  }

  public @Nullable MatchedRun pick(TaskType side) {
    return side == TaskType.MAP ? map : reduce;
  }

  /** That of the weaker side, so 0 if either has No Match. */
  public double confidence() {
    if (map == null || (hasReducers && reduce == null)) {
      return 0;
    }
    return reduce == null ? map.confidence() : Math.min(map.confidence(), reduce.confidence());
  }

  /** The runs that were picked, each once. */
  public List<Features.Identity> runs() {
    return Stream.of(map, reduce).filter(Objects::nonNull).map(MatchedRun::run).distinct().toList();
  }

  public String summary() {
    if (map == null && reduce == null) {
      return "No Match: nothing like it is stored. Profile its first run.";
    }
    if (map != null && (!hasReducers || (reduce != null && reduce.run().equals(map.run())))) {
      return "It matches " + describe(map) + ".";
    }
    return "Its maps match %s, and its reducers %s.%s"
        .formatted(
            describe(map), describe(reduce), confidence() > 0 ? "" : " Profile its first run.");
  }

  private static String describe(@Nullable MatchedRun pick) {
    if (pick == null) {
      return "nothing";
    }
    String matchType =
        switch (pick.matchType()) {
          case OWN -> "its own history";
          case SAME -> "the same job";
          case ALIKE -> "a similar job";
        };
    return "%s (%s, %s)".formatted(pick.run().jobId(), pick.run().name(), matchType);
  }
}
