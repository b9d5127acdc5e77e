package io.jobfit.core.sizing;

import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.safety.Feasibility;
import io.jobfit.core.search.Optimizer;
import io.jobfit.core.search.Stage;
import io.jobfit.core.search.Subject;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.settings.Settings;
import io.jobfit.core.whatif.Prediction;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings that one job or script may be given, and those found good on some clusters. */
final class SettingsSpace {
  /** A cluster tries the settings of so many of the nearest that were tuned for. */
  private static final int NEAREST = 3;

  /** A change must beat the present settings by this share. */
  private static final double LEAST_GAIN = 0.01;

  private final Objective objective;
  private final Set<Permission> allowed;
  private final boolean tunes;
  private final List<Changes> listed;
  private final Map<Target, Changes> tuned = new LinkedHashMap<>();

  /**
   * Makes the space.
   *
   * @param listed the combinations that the query names, which are then the only ones
   */
  SettingsSpace(
      Subject subject, Policy policy, Objective objective, boolean tunes, List<Changes> listed) {
    boolean mapOnly = subject.stages().stream().allMatch(stage -> stage.run().reduces() == 0);
    boolean free =
        subject.stages().stream()
            .map(Stage::run)
            .noneMatch(
                run ->
                    run.conf() == null
                        || run.uber()
                        || run.isLauncher()
                        || policy.excludesFamily(run)
                        || policy.excludesQueue(run));
    this.objective = objective;
    this.allowed = subject.allowedBy(policy);
    this.tunes = tunes && free;
    this.listed =
        listed.stream()
            .map(one -> mapOnly ? one.without(Setting.REDUCES) : one)
            .distinct()
            .toList();
  }

  boolean isListed() {
    return !listed.isEmpty();
  }

  /** As {@link Sizable#tune}. */
  Runnable tune(Target target, Subject there) {
    if (!tunes) {
      return () -> {};
    }
    Changes found = new Optimizer(there, objective, allowed).best().changes();
    return () -> tuned.put(target, found);
  }

  /** The best that can run there, by each stage's baseline model. */
  Changes choose(Target target, Subject there) throws Sizable.Refusal {
    List<Changes> options = isListed() ? listed : nearest(target);
    Optional<String> objection = Optional.empty();
    Changes best = null;
    double bestScore = Double.POSITIVE_INFINITY;
    for (Changes option : options) {
      boolean advised = !isListed() && !option.equals(Changes.NONE);
      if (advised && !there.permits(option, allowed)) {
        continue;
      }
      Optional<String> against = advised ? Optional.empty() : objection(there, option);
      objection = objection.or(() -> against);
      if (against.isEmpty()) {
        double score = options.size() == 1 ? 0 : score(there, option, advised);
        if (score < bestScore) {
          best = option;
          bestScore = score;
        }
      }
    }
    if (best == null) {
      throw new Sizable.Refusal(objection.orElse("No safe settings were found."));
    }
    return best;
  }

  private List<Changes> nearest(Target target) {
    return Stream.concat(
            Stream.of(Changes.NONE),
            tuned.entrySet().stream()
                .sorted(
                    Comparator.comparingDouble(
                        entry ->
                            entry.getKey().equals(target) ? -1 : entry.getKey().distanceTo(target)))
                .map(Map.Entry::getValue)
                .distinct()
                .limit(NEAREST))
        .distinct()
        .toList();
  }

  private static Optional<String> objection(Subject there, Changes option) {
    return there.stages().stream()
        .flatMap(
            stage -> Feasibility.newObjection(stage.job(), there.question().with(option)).stream())
        .findFirst();
  }

  private double score(Subject there, Changes option, boolean advised) {
    double seconds = 0;
    double gbSeconds = 0;
    for (Stage stage : there.stages()) {
      Prediction prediction = there.predict(stage, option);
      if (advised && stage.limits().couldFillDisk(prediction, there.question().inputScale())) {
        return Double.POSITIVE_INFINITY;
      }
      seconds += stage.weight() * prediction.seconds();
      gbSeconds += stage.weight() * prediction.gbSeconds();
    }
    return (objective == Objective.TIME ? seconds : Math.sqrt(seconds * gbSeconds))
        * (advised ? 1 + LEAST_GAIN : 1);
  }

  /** What could break with these changes, be it for the settings or for the larger input. */
  String risk(Subject there, Changes changes) {
    Set<String> risks = new LinkedHashSet<>();
    double scale = there.question().inputScale();
    for (Stage stage : there.stages()) {
      Settings settings = there.settings(stage, changes);
      stage
          .limits()
          .memoryViolation(settings, scale, there.cluster())
          .ifPresent(
              risk ->
                  risks.add(risk.why() + (scale > 1 ? " No run has had this much input." : "")));
      stage.limits().needs(settings, scale).stream()
          .filter(need -> !allowed.contains(need))
          .forEach(need -> risks.add(need.risk()));
    }
    return String.join(" ", risks);
  }
}
