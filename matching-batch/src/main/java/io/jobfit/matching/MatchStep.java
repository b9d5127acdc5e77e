package io.jobfit.matching;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matcher;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Matches each family's latest sample, and each job that has run only once, and stores the result.
 */
public record MatchStep(SparkSession spark, Store store) {
  public static final String NAME = "match";

  /**
   * A run to match.
   *
   * @param own the latest run of its family, for a sample of a job that has one
   */
  private record Probe(RunKey run, @Nullable RunKey own) implements Serializable {}

  private record Outcome(@Nullable Match match, Problems problems) implements Serializable {
    MatchResult result() {
      return new MatchResult(1, match != null && match.confidence() > 0 ? 1 : 0, problems);
    }
  }

  public MatchResult run(Matchers matcher) throws IOException {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    if (!store.meta().completedSteps().containsKey("extract")) {
      throw new BadInputException(
          "The store has no features to match against. Run jobfit extract first.");
    }
    ProfileStore profiles = new ProfileStore(spark, store);
    List<TrainedModel> models = profiles.models().all();
    // A matcher that lacks its model says so here, and not on every executor.
    matcher.over(ProfileIndex.of(List.of()), models);
    Broadcast<List<JarCode>> jars =
        context.broadcast(new ArrayList<>(profiles.code().all().collect()));
    JavaRDD<Probe> probes =
        profiles
            .families(run -> run.status() == RunStatus.SUCCEEDED)
            .flatMap(family -> pending(family).stream().iterator());
    JavaRDD<Outcome> outcomes =
        profiles
            .features()
            .inPartitions(
                probes,
                (some, index, runs) ->
                    some.hasNext()
                        ? matchAll(
                            some, matcher.over(index, models), new CodeLibrary(jars.value()), runs)
                        : List.<Outcome>of())
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      profiles
          .matches()
          .replace(outcomes.flatMap(one -> Stream.ofNullable(one.match()).iterator()));
      store.completed(NAME);
      return outcomes.map(Outcome::result).fold(MatchResult.NONE, MatchResult::plus);
    } finally {
      outcomes.unpersist();
    }
  }

  private static Optional<Probe> pending(List<RunSummary> newestFirst) {
    List<RunKey> own = keys(newestFirst, RunPurpose.PRODUCTION);
    List<RunKey> samples = keys(newestFirst, RunPurpose.SAMPLE);
    if (!samples.isEmpty()) {
      return Optional.of(new Probe(samples.get(0), own.isEmpty() ? null : own.get(0)));
    }
    return own.size() == 1 ? Optional.of(new Probe(own.get(0), null)) : Optional.empty();
  }

  private static List<RunKey> keys(List<RunSummary> summaries, RunPurpose purpose) {
    return summaries.stream()
        .filter(summary -> summary.purpose() == purpose)
        .map(RunSummary::key)
        .toList();
  }

  private static List<Outcome> matchAll(
      Iterator<Probe> probes, Matcher matcher, CodeLibrary code, RunAccess runs)
      throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    while (probes.hasNext()) {
      Probe probe = probes.next();
      Run run = (Run) runs.find(probe.run()).orElseThrow().run();
      RunKey key = probe.own();
      Run own = key == null ? null : (Run) runs.find(key).orElseThrow().run();
      try {
        FeatureExtractor.of(run, code).stream()
            .limit(1)
            .map(
                one -> own == null ? matcher.match(one) : Match.own(one, Features.Identity.of(own)))
            .forEach(match -> outcomes.add(new Outcome(match, Problems.NONE)));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      } catch (RuntimeException e) {
        outcomes.add(new Outcome(null, Problems.of(run.cluster(), "match " + run.jobId(), e)));
      }
    }
    return outcomes;
  }
}
