package io.jobfit.dag.engine;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Proposal;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Judges a smaller default container by each family's own limits. An engine says which keys size
 * it.
 */
public abstract class DagSiteDefaults<R extends SubmittedRun>
    implements SiteDefaults<R>, Serializable {
  private static final long serialVersionUID = 1L;

  /** What its containers are called. */
  protected abstract String side();

  /**
   * The values that size its containers, with an empty one for each that is not set. Empty unless
   * the run seems to have left them to the site.
   */
  protected abstract Optional<Overrides> shown(R run);

  /** The smallest change comes first. */
  protected abstract List<Overrides> candidates(Overrides site);

  /** Whether the run's value for the key could be the site's. */
  protected abstract boolean mayInherit(R run, String key, Overrides site);

  /** The value in effect, with which a job keeps it whatever the site does. */
  protected abstract String present(R run, String key);

  protected abstract DagModeler<R> modeler(ClusterContext cluster);

  @Override
  public InheritedSettings inherited(R run) {
    Overrides values = run.hasConf() ? shown(run).orElse(null) : null;
    return values == null
        ? new SiteValues(this, Map.of(), Map.of())
        : new SiteValues(
            this,
            Map.of(
                run.family(),
                new SiteValues.Sighting(run.family(), run.startMs(), run.jobId(), values)),
            Map.of(
                values,
                run.dag().executors().stream()
                    .mapToLong(one -> one.endMs() - one.startMs())
                    .sum()));
  }

  @Override
  public InheritedSettings readInherited(Decoder in) throws IOException {
    return SiteValues.read(this, in);
  }

  @Override
  public List<CandidateImpact> judge(
      List<R> runs,
      InheritedSettings own,
      InheritedSettings site,
      ClusterContext cluster,
      Policy policy) {
    R baseline = Baselines.ofFamily(runs);
    if (((SiteValues) site).values().filter(now -> !candidates(now).isEmpty()).isEmpty()) {
      return List.of();
    }
    if (runs.stream().anyMatch(policy::excludesFamily) || policy.excludesQueue(baseline)) {
      return exempt(runs, own, site, "The policy excludes it.");
    }
    DagModeler<R> modeler = modeler(cluster);
    Optional<String> unfit = modeler.whyLeaveAlone(baseline);
    if (unfit.isPresent() || !baseline.canBeBaseline()) {
      return exempt(
          runs,
          own,
          site,
          unfit.orElse("It has no successful run to check the new values against."));
    }
    if (!shown(baseline).equals(shown(latest(runs)))) {
      return exempt(runs, own, site, "It has not succeeded with its present values.");
    }
    DagJob job = modeler.fit(baseline, runs, policy);
    return impacts(baseline, own, site, values -> objection(job, values));
  }

  private static Optional<String> objection(DagJob job, Overrides values) {
    DagJob.Variant changed = job.exactly(values);
    if (job.locksAny(values)) {
      return Optional.of("The policy pins its memory.");
    }
    if (changed.submission().grantedMb() > job.start().submission().grantedMb()) {
      return Optional.of("Its containers would grow.");
    }
    return job.whyNot(changed, Set.of())
        .or(
            () ->
                Optional.of("It would get slower.")
                    .filter(
                        why ->
                            changed.forecast().seconds()
                                > (1 + DagJob.NO_SLOWER) * job.start().forecast().seconds()));
  }

  @Override
  public List<CandidateImpact> exempt(
      List<R> runs, InheritedSettings own, InheritedSettings site, String why) {
    return impacts(latest(runs), own, site, values -> Optional.of(why));
  }

  private R latest(List<R> runs) {
    return Collections.max(
        runs, Comparator.comparing(JobRun::hasConf).thenComparing(JobRun.OLDEST_FIRST));
  }

  private List<CandidateImpact> impacts(
      R run,
      InheritedSettings own,
      InheritedSettings site,
      Function<Overrides, Optional<String>> objection) {
    Overrides now = ((SiteValues) site).values().orElse(null);
    if (now == null || candidates(now).isEmpty()) {
      return List.of();
    }
    long ms =
        shown(run).filter(now::equals).isPresent()
            ? ((SiteValues) own).executorMs().getOrDefault(now, 0L)
            : 0;
    Submission before = run.submission();
    List<CandidateImpact.CandidateResult> results = new ArrayList<>();
    for (Overrides candidate : candidates(now)) {
      Overrides reaching = candidate.without(key -> !mayInherit(run, key, now));
      String why = reaching.equals(Overrides.NONE) ? null : objection.apply(reaching).orElse(null);
      results.add(
          new CandidateImpact.CandidateResult(
              !reaching.equals(Overrides.NONE),
              why == null
                  ? ms * (before.grantedMb() - before.with(reaching).grantedMb()) / 1000
                  : 0,
              why));
    }
    List<SiteException.SettingValue> lines =
        now.byKey().keySet().stream()
            .filter(key -> mayInherit(run, key, now))
            .map(key -> new SiteException.SettingValue(key, present(run, key)))
            .toList();
    return List.of(
        new CandidateImpact(
            new SiteException(
                run.cluster(),
                run.executionEngine(),
                side(),
                run.unitKey(),
                run.name(),
                run.user(),
                run.submitter(),
                "",
                lines),
            ms * before.grantedMb() / 1000,
            results));
  }

  @Override
  public Optional<Proposal<?>> adopted(
      List<R> runs, List<SiteAdvice> advised, ClusterContext cluster, Policy policy) {
    for (SiteAdvice advice : advised) {
      if (advice.side().equals(side())
          && shows(latest(runs), advice, SiteAdvice.SettingChange::recommended)) {
        List<R> before =
            runs.stream()
                .filter(
                    run ->
                        run.canBeBaseline()
                            && shows(run, advice, SiteAdvice.SettingChange::current))
                .toList();
        if (!before.isEmpty()) {
          DagJob job = modeler(cluster).fit(Baselines.ofFamily(before), runs, policy);
          Overrides values =
              new Overrides(
                  advice.lines().stream()
                      .collect(
                          Collectors.toMap(
                              SiteAdvice.SettingChange::setting,
                              SiteAdvice.SettingChange::recommended)));
          return Optional.of(
              new Proposal<>(
                  job, values, job.changes(values, key -> "Inherited from the site file.")));
        }
      }
    }
    return Optional.empty();
  }

  private boolean shows(R run, SiteAdvice advice, Function<SiteAdvice.SettingChange, String> text) {
    return run.hasConf()
        && shown(run)
            .filter(
                values ->
                    advice.lines().stream()
                        .allMatch(
                            line -> text.apply(line).equals(values.byKey().get(line.setting()))))
            .isPresent();
  }
}
