package io.jobfit.core.advice;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.run.JobRun;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fills in a recommendation for the tuning unit of some runs. */
record RecommendationFactory(int runsSeen) {

  /** A script has run once for each execution, however many stages it has. */
  static RecommendationFactory forRuns(List<? extends JobRun> runs) {
    return new RecommendationFactory((int) runs.stream().map(JobRun::execution).distinct().count());
  }

  Recommendation none(JobRun run, Verdict verdict, String why) {
    return unpredicted(run, verdict, why, List.of(), List.of());
  }

  Recommendation of(FailureFix fix) {
    JobRun run = fix.failed();
    return unpredicted(
        run,
        Verdict.CHANGE,
        fix.summary(),
        fix.changes(),
        List.of(
            new Recommendation.StageEffect(run.family(), run.jobId(), null, 0, Long.MAX_VALUE)));
  }

  Recommendation of(
      Proposal<?> proposal, String summary, List<Withheld> withheld, @Nullable Estimate fastest) {
    Verdict verdict = proposal.changes().isEmpty() ? Verdict.LEAVE_ALONE : Verdict.CHANGE;
    return answer(
        proposal.job().baselines().get(0),
        verdict,
        summary,
        proposal.changes(),
        proposal.effect(),
        fastest,
        withheld,
        proposal.byStage());
  }

  Recommendation recommend(
      Proposal<?> proposal, List<Withheld> withheld, @Nullable Estimate fastest) {
    Recommendation.Effect effect = proposal.effect();
    String summary =
        Summaries.of(effect) + Summaries.remarks(proposal.job(), effect.after(), fastest);
    return of(proposal, summary, withheld, fastest);
  }

  Recommendation leaveAlone(FittedJob<?> job, String why) {
    return of(Proposal.unchanged(job), why, List.of(), null);
  }

  private Recommendation unpredicted(
      JobRun run,
      Verdict verdict,
      String summary,
      List<Change> changes,
      List<Recommendation.StageEffect> stages) {
    return answer(run, verdict, summary, changes, null, null, List.of(), stages);
  }

  private Recommendation answer(
      JobRun run,
      Verdict verdict,
      String summary,
      List<Change> changes,
      Recommendation.@Nullable Effect effect,
      @Nullable Estimate fastest,
      List<Withheld> withheld,
      List<Recommendation.StageEffect> stages) {
    return new Recommendation(
        run.cluster(),
        run.unitKey(),
        run.family(),
        run.executionEngine(),
        run.submitter(),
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
        runsSeen,
        null,
        Activity.NONE);
  }

  private static String version(JobRun run, List<Change> changes) {
    StringBuilder text = new StringBuilder(run.cluster()).append('\n').append(run.unitKey());
    changes.forEach(
        change ->
            text.append('\n').append(change.setting()).append('=').append(change.recommended()));
    UUID hash = UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8));
    return "v" + hash.toString().replace("-", "").substring(0, 12);
  }
}
