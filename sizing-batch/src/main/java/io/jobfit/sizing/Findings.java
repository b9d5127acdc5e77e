package io.jobfit.sizing;

import io.jobfit.core.Problems;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.findings.Checkup;
import io.jobfit.core.outcome.Past;
import io.jobfit.core.outcome.Steward.Review;
import io.jobfit.core.run.Run;
import io.jobfit.core.sitewide.Standing;
import io.jobfit.core.sitewide.Standings;
import io.jobfit.core.sitewide.TaskTime;
import io.jobfit.store.row.RunHead;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** All that the sweep learns from one subject's runs, which it loads once. */
record Findings(
    Answer<Review> advice,
    List<FamilyScore> scores,
    List<Checkup> checkups,
    List<Standing> standings,
    Problems problems)
    implements Serializable {

  /**
   * Each part fails alone. A subject that cannot be judged is an exception to the site's advice.
   *
   * @param heads of all its runs, of which {@code runs} are loaded
   */
  static Findings of(
      List<RunHead> heads,
      List<Run> runs,
      Past past,
      TaskTime time,
      ClusterHistory cluster,
      Site site,
      Model model) {
    Answer<Review> advice =
        Answer.about(
            heads,
            "advise",
            () ->
                withActivity(
                    model.advise(runs, past, cluster.advised(), site),
                    heads,
                    runs,
                    cluster.period()));
    Answer<List<FamilyScore>> scores =
        Answer.about(heads, "back-test", () -> model.backtest(runs, site));
    Review review = advice.value();
    Answer<List<Checkup>> checkups =
        Answer.about(
            heads,
            "examine",
            () -> model.examine(runs, review == null ? null : review.advice(), site));
    Standings subject =
        new Standings(
            runs,
            review == null || review.advice().activity().expectedPerDay() == 0
                ? TaskTime.NONE
                : time,
            cluster.file());
    Answer<List<Standing>> standings =
        Answer.about(heads, "try site defaults on", () -> model.judge(subject, site));
    return new Findings(
        advice,
        Objects.requireNonNullElse(scores.value(), List.of()),
        Objects.requireNonNullElse(checkups.value(), List.of()),
        Objects.requireNonNullElseGet(
            standings.value(), () -> subject.exempt("The model failed on it.")),
        advice
            .problems()
            .plus(scores.problems())
            .plus(checkups.problems())
            .plus(standings.problems()));
  }

  private static Review withActivity(
      Review review, List<RunHead> heads, List<Run> runs, ReportingPeriod period) {
    long[] starts =
        heads.stream()
            .filter(head -> head.family().equals(review.advice().family()))
            .mapToLong(RunHead::startMs)
            .toArray();
    return review.with(Activity.of(review.advice(), runs, starts, period));
  }

  static Findings ofFirstRun(Answer<Review> advice) {
    return new Findings(advice, List.of(), List.of(), List.of(), advice.problems());
  }

  SweepResult result() {
    Review answer = advice.value();
    boolean changes = answer != null && answer.advice().verdict() == Recommendation.Verdict.CHANGE;
    return new SweepResult(1, changes ? 1 : 0, problems);
  }
}
