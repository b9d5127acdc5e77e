package io.jobfit.matching;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.run.UnitRuns;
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
import io.jobfit.store.Heads;
import io.jobfit.store.MemoTable;
import io.jobfit.store.RunAccess;
import io.jobfit.store.Store;
import io.jobfit.store.row.Memo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * Matches each family's latest sample, and each job that has run only once, and stores the result.
 */
public record MatchStep(SparkSession spark, Store store) {
  public static final String NAME = "match";

  /**
   * A job that has run once is matched once, unless no drift is tolerated. A sample is matched
   * every night, since advice rests on its match.
   */
  public MatchResult run(Heads heads, Matchers matcher, Drift drift) throws IOException {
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
    String tonight = store.meta().completedSteps().toString();
    String method =
        matcher.label()
            + TrainedModel.inUse(models, TrainedModel.MATCHER, matcher.label())
                .map(TrainedModel::version);
    MemoTable.Totals totals =
        store
            .memos(spark, NAME)
            .update(
                ProfileStore.families(heads, Set.of(RunPurpose.PRODUCTION, RunPurpose.SAMPLE))
                    .flatMap(family -> wanted(family, method, tonight, drift).stream().iterator()),
                Memo::serves,
                due ->
                    profiles
                        .features()
                        .inPartitions(
                            due,
                            (some, index, runs) ->
                                some.hasNext()
                                    ? matchAll(
                                        some,
                                        matcher.over(index, models),
                                        new CodeLibrary(jars.value()),
                                        runs)
                                    : List.<MemoTable.Done<Match>>of()),
                MemoTable.Output.in(profiles.matches()));
    store.completed(NAME);
    return new MatchResult(totals.count(0), totals.count(1), totals.problems());
  }

  /** Its runs are the one to match and, for a sample of a job that has run, that job's latest. */
  private static Optional<Memo> wanted(
      UnitRuns family, String method, String tonight, Drift drift) {
    Optional<UnitRuns> own = family.only(run -> run.purpose() == RunPurpose.PRODUCTION);
    Optional<UnitRuns> samples = family.only(run -> run.purpose() == RunPurpose.SAMPLE);
    if (samples.isEmpty() && family.runs().size() > 1) {
      return Optional.empty();
    }
    List<RunSummary> runs =
        Stream.concat(samples.stream(), own.stream()).map(UnitRuns::latest).toList();
    return Optional.of(
        Memo.wanted(
            new UnitKey(family.key().cluster(), family.latest().family()),
            List.of(method, samples.isPresent() || drift.isNone() ? tonight : ""),
            family,
            runs));
  }

  private static List<MemoTable.Done<Match>> matchAll(
      Iterator<Memo> probes, Matcher matcher, CodeLibrary code, RunAccess access)
      throws IOException {
    List<MemoTable.Done<Match>> done = new ArrayList<>();
    while (probes.hasNext()) {
      Memo probe = probes.next();
      List<Run> runs =
          access.findAll(probe.runKeys()).stream().map(stored -> (Run) stored.run()).toList();
      Run run = runs.get(0);
      List<Match> matches = List.of();
      Problems problems = Problems.NONE;
      try {
        matches =
            FeatureExtractor.of(run, code).stream()
                .limit(1)
                .map(
                    one ->
                        runs.size() == 1
                            ? matcher.match(one)
                            : Match.own(one, Features.Identity.of(runs.get(1))))
                .toList();
      } catch (UncheckedIOException e) {
        throw e.getCause();
      } catch (RuntimeException e) {
        problems = Problems.of(run.cluster(), "match " + run.jobId(), e);
      }
      List<Long> counts =
          List.of(
              matches.size() + problems.count(),
              matches.stream().filter(match -> match.confidence() > 0).count());
      done.add(new MemoTable.Done<>(probe.done(probe.runs().keySet(), counts, problems), matches));
    }
    return done;
  }
}
