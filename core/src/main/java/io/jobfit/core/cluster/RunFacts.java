package io.jobfit.core.cluster;

import io.jobfit.core.Problems;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.sitewide.InheritedSettings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What some runs of one engine show of their cluster and its site file. A run's own are worked out
 * once, when it is stored.
 *
 * @param stats null if the model failed on every run
 * @param inherited null if no run is of production
 * @param problems the runs that it failed on
 */
public record RunFacts(
    String executionEngine,
    @Nullable ClusterStats stats,
    @Nullable InheritedSettings inherited,
    Problems problems)
    implements Serializable {

  /** They are worked out again by each version of jobfit, so they have no earlier layout. */
  public static Codec<RunFacts> codec(Engines engines) {
    return new Codec<>(
        "set of facts about runs",
        'f',
        1,
        (out, facts) -> {
          out.text(facts.executionEngine)
              .optional(facts.stats, (to, stats) -> to.encoded(stats.encoded()));
          out.optional(facts.inherited, (to, inherited) -> inherited.write(to));
          facts.problems.write(out);
        },
        in -> {
          Engine<?> engine = engines.named(in.text());
          return new RunFacts(
              engine.name(),
              in.optional(from -> from.<ClusterStats>nested(engine.clusterStatsCodec())),
              in.optional(engine.siteDefaults()::readInherited),
              Problems.read(in));
        });
  }

  public RunFacts withoutUsage() {
    return new RunFacts(
        executionEngine, stats, inherited == null ? null : inherited.withoutUsage(), problems);
  }

  /** The result does not depend on the order. */
  public RunFacts plus(RunFacts other) {
    return new RunFacts(
        executionEngine,
        stats == null ? other.stats : other.stats == null ? stats : stats.merge(other.stats),
        inherited == null
            ? other.inherited
            : other.inherited == null ? inherited : inherited.merge(other.inherited),
        problems.plus(other.problems));
  }
}
