package io.jobfit.core.outcome;

import io.jobfit.contract.HeapFlags;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.outcome.Past.Version;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.whatif.Question;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides tonight's advice for a family or script, knowing what was advised before and what came of
 * it. Advice stays until it does harm, the job moves on, or something clearly better is found.
 */
public final class Steward {
  /** New advice must beat what stands by this share. */
  private static final double CLEARLY_BETTER = 0.1;

  private final Site site;
  private final Policy policy;

  /**
   * One night's answer.
   *
   * @param outcomes of the earlier versions
   * @param inherited the site defaults that the job is first seen to have, as versions of its own
   * @param forTheTuner the line of a {@link TunerEntry}
   */
  public record Review(
      Recommendation advice,
      List<Outcome> outcomes,
      List<Recommendation> inherited,
      String forTheTuner)
      implements Serializable {
    public Review with(Activity activity) {
      return new Review(advice.with(activity), outcomes, inherited, forTheTuner);
    }

    /** For a job that has only been sampled. With No Match its first run is profiled instead. */
    public static Review ofFirstRun(Recommendation advice, Run sample, boolean matched) {
      return new Review(
          advice,
          List.of(),
          List.of(),
          (matched ? TunerEntries.of(advice, List.of(sample)) : TunerEntries.toProfile(advice))
              .line());
    }
  }

  public Steward(Site site, Policy policy) {
    this.site = site;
    this.policy = policy;
  }

  /** Given all runs of one subject on one cluster, for which no site default was ever advised. */
  public Review review(List<Run> runs, Past past) {
    return review(runs, past, List.of());
  }

  /** The same, with every set of site defaults that was ever advised for the cluster. */
  public Review review(List<Run> runs, Past past, List<SiteAdvice> siteDefaults) {
    List<Version> versions = new ArrayList<>(past.versions());
    Optional<Recommendation> inherited =
        SiteUptake.of(runs, siteDefaults, new Advisor(site, policy))
            .filter(
                one ->
                    versions.stream()
                        .noneMatch(known -> known.advice().version().equals(one.version())));
    Map<String, List<Run>> with =
        Uptake.attribute(
            Stream.concat(versions.stream().map(Version::advice), inherited.stream()).toList(),
            runs);
    List<Recommendation> added =
        inherited.filter(one -> with.containsKey(one.version())).stream().toList();
    added.forEach(one -> versions.add(new Version(one, Outcome.proposed(one))));
    List<Version> judged =
        versions.stream()
            .map(
                one ->
                    new Version(
                        one.advice(),
                        Judge.judge(
                            one.advice(),
                            one.outcome(),
                            with.getOrDefault(one.advice().version(), List.of()),
                            runs,
                            site,
                            policy)))
            .toList();
    List<Version> withdrawn =
        judged.stream().filter(one -> one.outcome().state() == Outcome.State.WITHDRAWN).toList();
    Optional<Recommendation> standing =
        judged.stream()
            .filter(one -> !withdrawn.contains(one))
            .map(Version::advice)
            .filter(one -> one.version().equals(past.current()))
            .findFirst();
    Recommendation advice =
        standing
            .filter(one -> servesAsApplied(one, runs))
            .map(Recommendation::applied)
            .orElseGet(() -> anew(runs, standing, withdrawn));
    return new Review(
        advice,
        judged.stream().map(Version::outcome).toList(),
        added,
        TunerEntries.of(advice, runs).line());
  }

  /** A job that runs well with its advice would otherwise seem to need none. */
  private boolean servesAsApplied(Recommendation advice, List<Run> runs) {
    Run latest = Baselines.ofScript(runs);
    Optional<Double> bytes = Observation.of(latest).map(Observation::inputBytes);
    boolean inRange =
        advice.stages().stream()
            .filter(stage -> stage.family().equals(latest.family()))
            .allMatch(
                stage ->
                    Stamped.byTheTuner(latest)
                        || bytes
                            .filter(
                                size ->
                                    size < stage.minInputBytes() || size > stage.maxInputBytes())
                            .isEmpty());
    Run original =
        runs.stream()
            .filter(run -> advice.stages().get(0).jobId().equals(run.jobId()))
            .findFirst()
            .orElse(latest);
    return Uptake.of(advice, latest, runs) == Uptake.WHOLE
        && advice.stages().stream().noneMatch(stage -> stage.jobId().equals(latest.jobId()))
        && inRange
        && new Advisor(site, policy).allows(original, runs, advice.asChanges());
  }

  private Recommendation anew(
      List<Run> runs, Optional<Recommendation> standing, List<Version> withdrawn) {
    List<Run> asSubmitted = runs.stream().filter(run -> !Stamped.byTheTuner(run)).toList();
    Advisor unpinned = new Advisor(site, policy);
    if (asSubmitted.isEmpty()) {
      return unpinned.leaveAlone(
          Baselines.ofScript(runs),
          runs,
          "The tuner changed every run in sight. New advice follows the next run as submitted.");
    }
    Run baseline = Baselines.ofScript(asSubmitted);
    List<Version> pinning =
        withdrawn.stream().filter(one -> startsAsBefore(one.advice(), baseline)).toList();
    Advisor advisor =
        new Advisor(
            site,
            policy.pinning(
                pinning.stream()
                    .flatMap(one -> one.advice().asChanges().settings().stream())
                    .toList()));
    Recommendation fresh = advisor.advise(baseline, runs, Question.AS_IT_RAN);
    Optional<Version> repeated =
        withdrawn.stream()
            .filter(one -> one.advice().version().equals(fresh.version()))
            .findFirst();
    Optional<Version> cause =
        repeated.or(
            () ->
                pinning.stream().findFirst().filter(one -> fresh.verdict() == Verdict.LEAVE_ALONE));
    if (cause.isPresent()) {
      return unpinned.leaveAlone(
          baseline,
          runs,
          "%s was withdrawn. %s"
              .formatted(cause.get().advice().version(), cause.get().outcome().reason()));
    }
    return standing
        .filter(old -> !old.version().equals(fresh.version()) && startsAsBefore(old, baseline))
        .flatMap(old -> advisor.again(baseline, runs, old.asChanges(), fresh))
        .filter(
            again ->
                score(again) <= 1 - policy.minGain() / 2
                    && score(fresh) > (1 - CLEARLY_BETTER) * score(again))
        .orElse(fresh);
  }

  /** Whether the job still has the values that this advice would replace. */
  private static boolean startsAsBefore(Recommendation advice, Run baseline) {
    Settings now =
        Observation.of(baseline)
            .map(Observation::settings)
            .orElseGet(() -> Settings.of(Observation.confOf(baseline), baseline.generation()));
    return advice.changes().stream()
        .filter(change -> !change.current().isEmpty())
        .allMatch(
            change -> {
              Setting setting = Setting.setBy(change.setting()).get(0);
              boolean planned = setting == Setting.REDUCES && baseline.lineage().script() != null;
              double was =
                  Changes.NONE.withTyped(setting, change.setting(), change.current()).get(setting);
              // Options without a heap of their own leave it to Hadoop or the administrator.
              return planned
                  || was == now.get(setting)
                  || (was < 0 && HeapFlags.isOptions(change.setting()));
            });
  }

  private double score(Recommendation advice) {
    Recommendation.Effect effect = advice.effect();
    return effect == null
        ? 1
        : policy
            .objective()
            .score(
                effect.after().seconds() / effect.before().seconds(),
                effect.after().gbSeconds() / effect.before().gbSeconds());
  }
}
