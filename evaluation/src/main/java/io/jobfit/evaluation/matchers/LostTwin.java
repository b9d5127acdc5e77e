package io.jobfit.evaluation.matchers;

import io.jobfit.evaluation.matchers.Corpus.Case;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.PaperMatcher;
import io.jobfit.mapreduce.match.PaperMatcher.Stage;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A wrong answer of the paper's matcher for a known job.
 *
 * @param stage the first that left no right answer
 * @param picked what it answered; null for No Match
 */
record LostTwin(State state, TaskType side, Case probe, String stage, @Nullable Case picked) {
  static List<LostTwin> in(Corpus corpus) {
    List<LostTwin> lost = new ArrayList<>();
    for (State state : State.KNOWN_JOB) {
      for (TaskType side : TaskType.values()) {
        for (Case probe : state.probes(corpus)) {
          if (probe.probe().sides().contains(side)) {
            of(corpus, state, side, probe).ifPresent(lost::add);
          }
        }
      }
    }
    return lost;
  }

  private static Optional<LostTwin> of(Corpus corpus, State state, TaskType side, Case probe) {
    PaperMatcher matcher = new PaperMatcher(state.index(corpus, probe, Control.NONE));
    Match.MatchedRun pick = matcher.match(probe.probe()).pick(side);
    if (state.isRight(corpus, probe, pick)) {
      return Optional.empty();
    }
    Predicate<Features> right = left -> state.isTwin(corpus.caseOf(left.run()), probe);
    Stage stage =
        matcher.stages(probe.probe(), side).stream()
            .filter(one -> one.left().stream().noneMatch(right))
            .findFirst()
            .orElseThrow();
    Case picked = pick == null ? null : corpus.caseOf(pick.run());
    return Optional.of(new LostTwin(state, side, probe, stage.name(), picked));
  }

  /** Whether the answer runs the probe's very class on this side. */
  boolean sameClass() {
    return picked != null && picked.sharesClass(probe, side);
  }
}
