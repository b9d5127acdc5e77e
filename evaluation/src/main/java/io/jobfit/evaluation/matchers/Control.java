package io.jobfit.evaluation.matchers;

import io.jobfit.evaluation.matchers.Corpus.Case;
import io.jobfit.mapreduce.features.Features;

/** An experiment that takes one property of the corpus away, to show what it costs a matcher. */
enum Control {
  NONE("none"),
  /** Of the two data sets, the store has only the one with the right answer. */
  ONE_DATA_SET("one data set stored"),
  /** The store has no other job with the probe's mapper or reducer. */
  OWN_CLASSES("no class shared"),
  /** The probe has the features of the whole run, and not those of one task. */
  WHOLE_RUN("whole run probes");

  private final String label;

  Control(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  boolean keeps(Case stored, Case probe, State state) {
    return switch (this) {
      case NONE, WHOLE_RUN -> true;
      case ONE_DATA_SET -> stored.data().equals(probe.data()) == (state == State.SAME_DATA);
      case OWN_CLASSES ->
          stored.job().equals(probe.job())
              || probe.probe().sides().stream().noneMatch(side -> stored.sharesClass(probe, side));
    };
  }

  Features features(Corpus corpus, Case probe) {
    Features sample = probe.probe();
    return this == WHOLE_RUN
        ? sample.with((side, tasks) -> corpus.twinOf(probe).probe().taskFeatures(side))
        : sample;
  }
}
