package io.jobfit.store.row;

import io.jobfit.core.Problems;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the model made of one run or subject: a value, nothing, or a problem. */
public record ValueOrProblem<T>(RunKey run, @Nullable T value, Problems problems)
    implements Serializable {

  public static <T> ValueOrProblem<T> of(RunKey run, String what, Supplier<Optional<T>> work) {
    try {
      return new ValueOrProblem<>(run, work.get().orElse(null), Problems.NONE);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(ValueOrProblem.class).warn("Could not {}", what, e);
      return new ValueOrProblem<>(run, null, Problems.of(run.cluster(), what, e));
    }
  }

  /** For a subject, which goes by its latest run. */
  public static <T> ValueOrProblem<T> about(
      List<RunSummary> unitRuns, String verb, Supplier<T> work) {
    RunSummary latest = Collections.max(unitRuns, RunSummary.OLDEST_FIRST);
    return of(
        latest.key(),
        "%s %s (%s)".formatted(verb, latest.unitKey(), latest.name()),
        () -> Optional.of(work.get()));
  }

  public Iterator<T> values() {
    return Optional.ofNullable(value).stream().iterator();
  }
}
