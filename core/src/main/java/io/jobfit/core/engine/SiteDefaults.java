package io.jobfit.core.engine;

import io.jobfit.core.advice.Proposal;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Judges new values for the site file from which one engine's jobs inherit their settings. */
public interface SiteDefaults<R extends JobRun> {
  /** Such as {@code mapred-site.xml}. */
  String fileName();

  InheritedSettings inherited(R run);

  InheritedSettings readInherited(Decoder in) throws IOException;

  /**
   * How one family or script is affected by each candidate, for each type of task.
   *
   * @param own what its runs have inherited
   * @param site what all runs on the cluster have
   */
  List<CandidateImpact> judge(
      List<R> runs,
      InheritedSettings own,
      InheritedSettings site,
      ClusterContext cluster,
      Policy policy);

  /**
   * The same for one that cannot be judged, which is an exception to every candidate that reaches
   * it.
   */
  List<CandidateImpact> exempt(
      List<R> runs, InheritedSettings own, InheritedSettings site, String why);

  /**
   * The advised values that the job's newest run has come to inherit, as changes to its last run
   * before.
   */
  Optional<Proposal<?>> adopted(
      List<R> runs, List<SiteAdvice> advised, ClusterContext cluster, Policy policy);
}
