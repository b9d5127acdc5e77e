package io.jobfit.core.sizing;

import io.jobfit.core.advice.MemoryOnlyJob;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.search.Optimizer;
import io.jobfit.core.settings.SettingCatalog;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings that one job or script may be given, and those found good on some clusters. */
public final class SettingsSpace<C> {
  /** A cluster tries the settings of so many of the nearest that were tuned for. */
  private static final int NEAREST = 3;

  /** A change must beat the present settings by this share. */
  private static final double LEAST_GAIN = 0.01;

  private final Objective objective;
  private final Set<Permission> allowed;
  private final boolean tunes;
  private final TimeCheck check;
  private final List<C> listed;
  private final Map<ClusterShape, C> tuned = new LinkedHashMap<>();

  /**
   * What a query asks of a job's settings.
   *
   * @param search whether to search all safe settings
   * @param check if the job failed it, only its memory is searched
   * @param listed the combinations that the query names, which are then the only ones
   */
  public record TuningOptions(
      Policy policy,
      Objective objective,
      boolean search,
      TimeCheck check,
      List<List<Map.Entry<String, String>>> listed) {}

  /**
   * Makes the space.
   *
   * @param listed the options' combinations, in the engine's terms
   * @param tunable false if the engine rules out a search
   */
  public SettingsSpace(
      FittedJob<C> job,
      SettingCatalog catalog,
      TuningOptions options,
      List<C> listed,
      boolean tunable) {
    Policy policy = options.policy();
    this.objective = options.objective();
    this.allowed = policy.allowed(catalog.permissions(), job.baselines());
    this.tunes =
        options.search()
            && tunable
            && job.baselines().stream()
                .noneMatch(
                    run ->
                        !run.hasConf() || policy.excludesFamily(run) || policy.excludesQueue(run));
    this.check = options.check();
    this.listed = listed;
  }

  public boolean isListed() {
    return !listed.isEmpty();
  }

  /** As {@link Sizable#tune}. */
  public Runnable tune(ClusterShape target, FittedJob<C> there) {
    if (!tunes) {
      return () -> {};
    }
    C found =
        new Optimizer<>(MemoryOnlyJob.ifFailed(there, check), objective, allowed).best().changes();
    return () -> tuned.put(target, found);
  }

  /** The best that can run there, by each stage's baseline model. */
  public C choose(ClusterShape target, FittedJob<C> there) throws Sizable.CannotRunException {
    List<C> options = isListed() ? listed : nearest(target, there.unchanged());
    Optional<String> objection = Optional.empty();
    C best = null;
    double bestScore = Double.POSITIVE_INFINITY;
    for (C option : options) {
      boolean advised = !isListed() && !option.equals(there.unchanged());
      if (advised && !there.permits(option, allowed)) {
        continue;
      }
      Optional<String> against = advised ? Optional.empty() : there.objection(option);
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
      throw new Sizable.CannotRunException(objection.orElse("No safe settings were found."));
    }
    return best;
  }

  private List<C> nearest(ClusterShape target, C unchanged) {
    return Stream.concat(
            Stream.of(unchanged),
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

  private double score(FittedJob<C> there, C option, boolean advised) {
    FittedJob.Cost cost = there.cost(option, false);
    if (advised && !cost.safe()) {
      return Double.POSITIVE_INFINITY;
    }
    return (objective == Objective.TIME
            ? cost.seconds()
            : Math.sqrt(cost.seconds() * cost.gbSeconds()))
        * (advised ? 1 + LEAST_GAIN : 1);
  }

  /** What could break with these changes, be it for the settings or for the larger input. */
  public String risk(FittedJob<C> there, C changes) {
    return String.join(" ", there.risks(changes, allowed));
  }
}
