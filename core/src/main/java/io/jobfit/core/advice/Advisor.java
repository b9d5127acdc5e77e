package io.jobfit.core.advice;

import static io.jobfit.core.text.Quantity.percent;
import static io.jobfit.core.text.Quantity.seconds;

import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.search.Optimizer;
import io.jobfit.core.search.Optimizer.Result;
import io.jobfit.core.search.RulesOfThumb;
import io.jobfit.core.search.Stage;
import io.jobfit.core.search.Subject;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.settings.Side;
import io.jobfit.core.whatif.Question;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what to recommend for a family or script. The same runs always give the same answer. */
public final class Advisor {
  /** A gain in time that the objective passes over is told from this ratio on. */
  private static final double MUCH_FASTER = 1.25;

  private final Site site;
  private final Policy policy;

  private final Method method;

  /** How settings are chosen. */
  public enum Method {
    /** By the model's predictions. */
    SEARCH,
    /** By rules of thumb, as a baseline to compare with. */
    RULES
  }

  public Advisor(Site site, Policy policy) {
    this(site, policy, Method.SEARCH);
  }

  public Advisor(Site site, Policy policy, Method method) {
    this.site = site;
    this.policy = policy;
    this.method = method;
  }

  /** Advises from the latest successful run, given all runs of one subject on one cluster. */
  public Recommendation advise(List<Run> runs) {
    return advise(Baselines.ofScript(runs), runs, Question.AS_IT_RAN);
  }

  /** Advises from one run, for the settings, input and cluster of a question. */
  public Recommendation advise(Run baseline, List<Run> runs, Question question) {
    return advise(baseline, runs, () -> Subjects.of(baseline, runs, question, site, policy));
  }

  /** Advises a job that has only been sampled. */
  public Recommendation advise(FirstRun first, Question question) {
    Run whole = first.job().baseline().seen().run();
    Limits limits = new Limits(first.job(), List.of(whole), site.evidence(), policy);
    return advise(
        whole,
        List.of(whole),
        () -> new Subject(List.of(new Stage(first.job(), limits, 1)), question, true));
  }

  private Recommendation advise(Run baseline, List<Run> runs, Supplier<Subject> modelled) {
    Answers answers = new Answers(runs);
    if (runs.stream().anyMatch(policy::excludesFamily)) {
      return answers.none(baseline, Verdict.EXCLUDED, "The policy excludes it.");
    }
    if (policy.excludesQueue(baseline)) {
      return answers.none(baseline, Verdict.EXCLUDED, "The policy excludes its queue.");
    }
    if (baseline.status() == Run.Status.SUCCEEDED && baseline.maps() == 0) {
      return answers.none(
          baseline,
          Verdict.LEAVE_ALONE,
          "It had no input and ran no map, so there is nothing to tune.");
    }
    if (baseline.isLauncher()) {
      return answers.none(
          baseline,
          Verdict.LEAVE_ALONE,
          "It only launches other jobs and waits for them. A setting given to it would reach"
              + " those.");
    }
    if (!Baselines.usable(baseline)) {
      return answers.none(baseline, Verdict.NO_BASELINE, Answers.whyNoBaseline(baseline));
    }
    Subject subject = modelled.get();
    if (subject.lead().run().uber()) {
      return answers.leaveAlone(
          subject,
          "It runs inside its application master, where task settings do little.",
          List.of());
    }
    Set<Permission> allowed = subject.allowedBy(policy);
    return method == Method.RULES
        ? byRules(subject, allowed, answers)
        : bySearch(subject, allowed, answers);
  }

  /** Whether the policy still allows these changes to this run, which had not had them. */
  public boolean allows(Run baseline, List<Run> runs, Changes changes) {
    if (runs.stream().anyMatch(policy::excludesFamily)
        || policy.excludesQueue(baseline)
        || !Baselines.usable(baseline)) {
      return false;
    }
    Subject subject = Subjects.of(baseline, runs, Question.AS_IT_RAN, site, policy);
    return subject.stages().stream()
        .allMatch(
            stage ->
                changes.settings().stream().noneMatch(setting -> policy.holds(setting, stage.run()))
                    && subject
                        .allowedBy(policy)
                        .containsAll(stage.limits().needs(subject.settings(stage, changes), 1)));
  }

  /**
   * Earlier advice with today's predictions and reasons. Empty if it is no longer safe or allowed.
   *
   * @param fresh what today's search gives, for what that withholds or passes over
   */
  public Optional<Recommendation> again(
      Run baseline, List<Run> runs, Changes changes, Recommendation fresh) {
    if (!allows(baseline, runs, changes)) {
      return Optional.empty();
    }
    Subject subject = Subjects.of(baseline, runs, Question.AS_IT_RAN, site, policy);
    if (!subject.permits(changes, subject.allowedBy(policy))
        || subject.stages().stream()
            .anyMatch(stage -> stage.limits().couldFillDisk(subject.predict(stage, changes), 1))) {
      return Optional.empty();
    }
    return Optional.of(
        change(subject, changes, new Answers(runs), fresh.withheld(), fresh.fastest()));
  }

  /** What a job is expected to gain from new site defaults, which it inherits. */
  public Recommendation inherited(Run baseline, List<Run> runs, Changes changes) {
    Subject subject = Subjects.of(baseline, runs, Question.AS_IT_RAN, site, policy);
    Map<Setting, String> reasons =
        changes.settings().stream()
            .collect(Collectors.toMap(setting -> setting, setting -> "The site's default."));
    return new Answers(runs)
        .change(
            subject,
            changes,
            Reasons.explain(subject, changes, reasons),
            summary(Effects.of(subject, changes)),
            List.of(),
            null)
        .asSiteDefault();
  }

  /** No change, for a reason that lies outside the model. */
  public Recommendation leaveAlone(Run baseline, List<Run> runs, String why) {
    return Baselines.usable(baseline)
        ? new Answers(runs)
            .leaveAlone(
                Subjects.of(baseline, runs, Question.AS_IT_RAN, site, policy), why, List.of())
        : new Answers(runs).none(baseline, Verdict.LEAVE_ALONE, why);
  }

  /** What each change of the advice for this baseline saves, one after another. */
  public List<Step> steps(Recommendation advice, Run baseline, List<Run> runs) {
    if (advice.changes().isEmpty()) {
      return List.of();
    }
    return Effects.steps(
        Subjects.of(baseline, runs, Question.AS_IT_RAN, site, policy), advice.changes());
  }

  private static Recommendation byRules(Subject subject, Set<Permission> allowed, Answers answers) {
    RulesOfThumb.Result rules = RulesOfThumb.apply(subject, allowed);
    List<Change> changes = Reasons.explain(subject, rules.changes(), rules.reasons());
    String summary =
        changes.isEmpty() ? "No rule applies." : summary(Effects.of(subject, rules.changes()));
    return answers.change(subject, rules.changes(), changes, summary, List.of(), null);
  }

  private Recommendation bySearch(Subject subject, Set<Permission> allowed, Answers answers) {
    Optimizer optimizer = new Optimizer(subject, policy.objective(), allowed);
    Result best = optimizer.best();
    double gain = 1 - best.score();
    boolean worthIt = gain > 0 && gain >= policy.minGain() && !withinNoise(subject, best);
    List<Withheld> withheld = withheld(subject, optimizer, allowed, worthIt ? best.score() : 1);
    Estimate advised = Effects.estimate(subject, worthIt ? best.changes() : Changes.NONE);
    Estimate fastest = fastest(subject, optimizer, allowed, advised);
    return worthIt
        ? change(subject, best.changes(), answers, withheld, fastest)
        : answers.change(
            subject,
            Changes.NONE,
            List.of(),
            whyNot(gain) + remarks(subject, advised, fastest),
            withheld,
            fastest);
  }

  private static Recommendation change(
      Subject subject,
      Changes changes,
      Answers answers,
      List<Withheld> withheld,
      @Nullable Estimate fastest) {
    Effect effect = Effects.of(subject, changes);
    return answers.change(
        subject,
        changes,
        Reasons.explain(subject, changes),
        summary(effect) + remarks(subject, effect.after(), fastest),
        withheld,
        fastest);
  }

  /** What the objective {@code time} would give, if the policy's passes over much of that. */
  private @Nullable Estimate fastest(
      Subject subject, Optimizer done, Set<Permission> allowed, Estimate advised) {
    if (policy.objective() != Objective.BALANCED) {
      return null;
    }
    Estimate fastest =
        Effects.estimate(
            subject, new Optimizer(subject, Objective.TIME, allowed, done).best().changes());
    return advised.seconds() >= MUCH_FASTER * fastest.seconds()
            && advised.seconds() > fastest.secondsHigh()
        ? fastest
        : null;
  }

  private static String remarks(Subject subject, Estimate advised, @Nullable Estimate fastest) {
    return Stream.concat(
            Stream.ofNullable(fastest).map(faster -> faster(advised, faster)),
            subject.stages().stream().flatMap(stage -> stage.limits().notes().stream()).distinct())
        .map(sentence -> " " + sentence)
        .collect(Collectors.joining());
  }

  private static String faster(Estimate advised, Estimate fastest) {
    double memory = fastest.gbSeconds() / advised.gbSeconds();
    return String.format(
        Locale.ROOT,
        "With the objective \"time\" it would run %.1f times as fast, in %s, and use %s %s memory.",
        advised.seconds() / fastest.seconds(),
        seconds(fastest.seconds()),
        percent(Math.abs(memory - 1)),
        memory < 1 ? "less" : "more");
  }

  /**
   * A smaller container saves for certain. A gain in time must stand out from the runs' scatter.
   */
  private static boolean withinNoise(Subject subject, Result best) {
    Settings before = subject.settings(subject.lead(), Changes.NONE);
    Settings after = before.with(best.changes());
    boolean memory =
        Stream.of(Side.values())
            .anyMatch(side -> after.containerMb(side) < before.containerMb(side));
    double noise = subject.lead().job().noise();
    return !memory && -Math.log(best.score()) < noise;
  }

  /** Searches again with the permissions that the policy does not give. */
  private List<Withheld> withheld(
      Subject subject, Optimizer strict, Set<Permission> allowed, double advisedScore) {
    if (allowed.size() == Permission.values().length) {
      return List.of();
    }
    Result free =
        new Optimizer(subject, policy.objective(), EnumSet.allOf(Permission.class), strict).best();
    Set<Permission> needed = EnumSet.noneOf(Permission.class);
    subject
        .stages()
        .forEach(
            stage ->
                needed.addAll(
                    stage
                        .limits()
                        .needs(
                            subject.settings(stage, free.changes()),
                            subject.question().inputScale())));
    needed.removeAll(allowed);
    if (needed.isEmpty() || 1 - free.score() / advisedScore < Math.max(policy.minGain(), 0.01)) {
      return List.of();
    }
    String name = subject.lead().run().subject();
    return List.of(
        new Withheld(
            Reasons.explain(subject, free.changes()),
            Effects.estimate(subject, free.changes()),
            needed.stream().map(Permission::risk).collect(Collectors.joining(" ")),
            needed.stream()
                .map(permission -> permission.key() + ": [" + name + "]")
                .collect(Collectors.joining("\n"))));
  }

  private String whyNot(double gain) {
    if (gain < 0.005) {
      return "No safe change gains anything.";
    }
    return gain < policy.minGain()
        ? "The best safe change gains %s, and the policy asks for %s."
            .formatted(percent(Math.floor(gain * 100) / 100), percent(policy.minGain()))
        : "The best safe change gains %s, which is within the noise of its runs."
            .formatted(percent(gain));
  }

  private static String summary(Effect effect) {
    double memory = effect.after().gbSeconds() / effect.before().gbSeconds();
    return "Takes %s (%s to %s) in place of %s, and uses %s %s memory over its run."
        .formatted(
            seconds(effect.after().seconds()),
            seconds(effect.after().secondsLow()),
            seconds(effect.after().secondsHigh()),
            seconds(effect.before().seconds()),
            percent(Math.abs(1 - memory)),
            memory <= 1 ? "less" : "more");
  }
}
