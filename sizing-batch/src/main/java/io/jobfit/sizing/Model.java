package io.jobfit.sizing;

import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.FirstRun;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.findings.Checkup;
import io.jobfit.core.match.Match;
import io.jobfit.core.outcome.Past;
import io.jobfit.core.outcome.Steward;
import io.jobfit.core.outcome.Steward.Review;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.run.Run;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.Standing;
import io.jobfit.core.sitewide.Standings;
import io.jobfit.core.whatif.Profiles;
import io.jobfit.core.whatif.Question;
import io.jobfit.core.whatif.Survey;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions of {@code core} that the executors run. A test makes one of them throw. */
class Model implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Each trial fits the family's models anew. */
  private static final int TRIALS_PER_FAMILY = 5;

  private final Policy policy;

  Model(Policy policy) {
    this.policy = policy;
  }

  Policy policy() {
    return policy;
  }

  ClusterEvidence survey(Run run) {
    return Survey.of(run);
  }

  Optional<JobProfile> profile(Run run, Site site) {
    return Profiles.of(run, site);
  }

  Review advise(List<Run> runs, Past past, List<SiteAdvice> siteDefaults, Site site) {
    return new Steward(site, policy).review(runs, past, siteDefaults);
  }

  Review adviseFirstRun(Run sample, Match match, List<Run> matched, Site site) {
    Recommendation advice =
        new Advisor(site, policy)
            .advise(new FirstRun(sample, match, matched, site), Question.AS_IT_RAN);
    return Review.ofFirstRun(advice, sample, !match.runs().isEmpty());
  }

  List<FamilyScore> backtest(List<Run> runs, Site site) {
    return FamilyScore.of(runs, site, TRIALS_PER_FAMILY);
  }

  List<Checkup> examine(List<Run> runs, @Nullable Recommendation advice, Site site) {
    return Checkup.ofAll(runs, advice, site, policy);
  }

  List<Standing> judge(Standings subject, Site site) {
    return subject.judged(site, policy);
  }
}
