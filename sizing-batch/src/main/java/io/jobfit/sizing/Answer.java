package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.RunKey;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the model made of one run or subject: a value, nothing, or a problem. */
record Answer<T>(RunKey run, @Nullable T value, Problems problems) implements Serializable {

  static <T> Answer<T> of(RunKey run, String what, Supplier<Optional<T>> work) {
    try {
      return new Answer<>(run, work.get().orElse(null), Problems.NONE);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(SweepStep.class).warn("Could not {}", what, e);
      return new Answer<>(run, null, Problems.of(run.cluster(), what, e));
    }
  }

  /** For a subject, which goes by its latest run. */
  static <T> Answer<T> about(List<RunHead> subject, String verb, Supplier<T> work) {
    RunHead latest = Collections.max(subject, RunHead.OLDEST_FIRST);
    return of(
        latest.key(),
        "%s %s (%s)".formatted(verb, latest.subject(), latest.name()),
        () -> Optional.of(work.get()));
  }

  Iterator<T> values() {
    return Optional.ofNullable(value).stream().iterator();
  }
}
