package io.jobfit.evaluation.matchers;

import io.jobfit.evaluation.matchers.Corpus.Case;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the store holds when a sample arrives, and what the right answer then is. */
enum State {
  SAME_DATA("same job, same data"),
  OTHER_DATA("same job, other data"),
  NEW_JOB("new job"),
  OTHER_PARAMETER("same code, other window"),
  NOTHING_ALIKE("only Pig jobs stored");

  /** The paper's two states, in which the right answer is a profile of the probe's job. */
  static final List<State> KNOWN_JOB = List.of(SAME_DATA, OTHER_DATA);

  private final String label;

  State(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  List<Case> probes(Corpus corpus) {
    return this == OTHER_PARAMETER ? corpus.otherParameters() : corpus.samples();
  }

  ProfileIndex index(Corpus corpus, Case probe, Control control) {
    return ProfileIndex.of(
        corpus.stored().stream()
            .filter(stored -> control.keeps(stored, probe, this))
            .filter(
                stored ->
                    switch (this) {
                      case SAME_DATA, OTHER_PARAMETER -> true;
                      case OTHER_DATA -> !stored.isTwinOf(probe);
                      case NEW_JOB -> !stored.job().equals(probe.job());
                      case NOTHING_ALIKE -> stored.probe().scripted();
                    })
            .flatMap(stored -> stored.features().stream())
            .toList());
  }

  /** For a new job any answer will do that does not claim to be the same job. */
  boolean isRight(Corpus corpus, Case probe, Match.@Nullable MatchedRun pick) {
    boolean twin = pick != null && isTwin(corpus.caseOf(pick.run()), probe);
    return switch (this) {
      case SAME_DATA, OTHER_DATA -> twin;
      case NEW_JOB -> pick == null || pick.matchType() == Match.MatchType.ALIKE;
      case OTHER_PARAMETER -> !twin;
      case NOTHING_ALIKE -> pick == null;
    };
  }

  /** Whether it is a run of the probe's job, and of its data too if that is what is asked for. */
  boolean isTwin(Case stored, Case probe) {
    return this == SAME_DATA ? stored.isTwinOf(probe) : stored.job().equals(probe.job());
  }
}
