package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.run.Run;
import io.jobfit.core.search.Subject;
import io.jobfit.core.settings.Changes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fills in a recommendation for the subject of some runs. */
record Answers(List<Run> runs) {

  Recommendation none(Run run, Verdict verdict, String why) {
    return answer(run, verdict, why, List.of(), null, null, List.of(), List.of());
  }

  Recommendation leaveAlone(Subject subject, String why, List<Withheld> withheld) {
    return change(subject, Changes.NONE, List.of(), why, withheld, null);
  }

  Recommendation change(
      Subject subject,
      Changes values,
      List<Change> changes,
      String summary,
      List<Withheld> withheld,
      @Nullable Estimate fastest) {
    return answer(
        subject.lead().run(),
        changes.isEmpty() ? Verdict.LEAVE_ALONE : Verdict.CHANGE,
        summary,
        changes,
        Effects.of(subject, values),
        fastest,
        withheld,
        Effects.byStage(subject, values));
  }

  static String whyNoBaseline(Run run) {
    if (run.status() == Run.Status.SUCCEEDED) {
      return run.conf() == null
          ? "No configuration lies beside the history of %s, so its settings are unknown."
              .formatted(run.jobId())
          : "The history of %s does not time its tasks.".formatted(run.jobId());
    }
    String ending =
        switch (run.failure()) {
          case MEMORY -> "ran out of memory";
          case DISK -> "filled a node's disk";
          default -> "has the status " + run.status();
        };
    return "It has no successful run to start from: %s %s.".formatted(run.jobId(), ending);
  }

  private Recommendation answer(
      Run run,
      Verdict verdict,
      String summary,
      List<Change> changes,
      @Nullable Effect effect,
      @Nullable Estimate fastest,
      List<Withheld> withheld,
      List<Recommendation.Stage> stages) {
    return new Recommendation(
        run.cluster(),
        run.subject(),
        run.family(),
        run.lineage().engine(),
        run.name(),
        run.user(),
        run.queue(),
        version(run, changes),
        verdict,
        summary,
        changes,
        effect,
        fastest,
        withheld,
        stages,
        runs.size(),
        Activity.NONE);
  }

  private static String version(Run run, List<Change> changes) {
    StringBuilder text = new StringBuilder(run.cluster()).append('\n').append(run.subject());
    changes.forEach(
        change ->
            text.append('\n').append(change.setting()).append('=').append(change.recommended()));
    UUID hash = UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8));
    return "v" + hash.toString().replace("-", "").substring(0, 12);
  }
}
