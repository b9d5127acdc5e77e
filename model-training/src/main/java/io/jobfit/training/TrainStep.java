package io.jobfit.training;

import static io.jobfit.mapreduce.match.MatcherTrainingSet.COMPOSITES_PER_JOB;

import com.google.common.collect.Lists;
import io.jobfit.contract.Hashes;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.InformationGain;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matcher;
import io.jobfit.mapreduce.match.MatcherTrainingSet;
import io.jobfit.mapreduce.match.MatcherTrainingSet.ProfiledRun;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.RunTable;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Trains the relative cost models, and the learned matchers on a fixed number of families. A model
 * is trained only if its examples are not those of its latest version.
 */
public final class TrainStep {
  public static final String NAME = "train";

  private static final int LEAST_FAMILIES = 6;
  private static final int MOST_RUNS = 64;
  private static final int RUNS_PER_FAMILY = 2;

  /** Runs with more tasks than this would fill the driver, and teach no more. */
  private static final int MOST_ATTEMPTS = 10_000;

  /** One family in so many is held out, by its key, so no version is ever fitted to it. */
  private static final int HELD_OUT = 4;

  private final SparkSession spark;
  private final Store store;
  private final ProfileStore profiles;

  public TrainStep(SparkSession spark, Store store) {
    this.spark = spark;
    this.store = store;
    this.profiles = new ProfileStore(spark, store);
  }

  public TrainResult run(Preset preset) throws IOException {
    List<Features> chosen = choose();
    List<Features> heldOut = chosen.stream().filter(TrainStep::isHeldOut).toList();
    List<Features> fitted = chosen.stream().filter(one -> !isHeldOut(one)).toList();
    Versions versions = new Versions(profiles.models(), TrainedModel.MATCHER);
    List<TrainedModel> added = new ArrayList<>(new RelativeTraining(spark).update(store));
    Problems problems = Problems.NONE;
    long families = chosen.stream().map(one -> one.run().family()).distinct().count();
    if (families >= LEAST_FAMILIES && !heldOut.isEmpty() && !fitted.isEmpty()) {
      ProfileIndex index = ProfileIndex.of(chosen);
      String basis =
          Hashes.of(
              fitted.stream()
                  .map(one -> one.run().family() + one.map() + one.reduce())
                  .collect(Collectors.joining()));
      for (Matchers matcher : List.of(Matchers.P_FEATURES, Matchers.SP_FEATURES)) {
        if (!versions.tried(matcher.label(), basis)) {
          added.add(
              versions.add(
                  matcher.label(),
                  basis,
                  fitted.size(),
                  InformationGain.choose(fitted, matcher == Matchers.SP_FEATURES),
                  parameters -> wrongShare(matcher.over(index, parameters), heldOut)));
        }
      }
      try {
        added.addAll(trees(chosen, preset, versions));
      } catch (IllegalArgumentException | IllegalStateException e) {
        // The model refused some run or composite. Tonight's advice does not depend on these trees.
        problems = Problems.of("Could not train the gbrt matcher: " + e);
      }
    }
    store.completed(NAME);
    return new TrainResult(added, problems);
  }

  private List<TrainedModel> trees(List<Features> chosen, Preset preset, Versions versions)
      throws IOException {
    List<ProfiledRun> all = models(chosen);
    List<ProfiledRun> fitted = all.stream().filter(one -> !isHeldOut(one.features())).toList();
    List<ProfiledRun> heldOut = all.stream().filter(one -> isHeldOut(one.features())).toList();
    if (fitted.isEmpty() || heldOut.isEmpty()) {
      return List.of();
    }
    Ranges ranges =
        profiles
            .features()
            .inPartitions(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(List.of(0), 1),
                (once, index, runs) -> List.of(index.ranges()))
            .first();
    List<Example> examples = MatcherTrainingSet.of(fitted, fitted, ranges, COMPOSITES_PER_JOB);
    String basis = Hashes.of(preset + examples.toString());
    if (versions.tried(Matchers.GBRT.label(), basis)) {
      return List.of();
    }
    List<Example> validation = MatcherTrainingSet.of(heldOut, all, ranges, COMPOSITES_PER_JOB);
    return List.of(
        versions.add(
            Matchers.GBRT.label(),
            basis,
            examples.size(),
            new Boosting(spark).train(examples, preset),
            parameters -> Boosting.error((Forest) parameters, validation)));
  }

  /** The latest runs of the families that come first by the hash of their keys. */
  private List<Features> choose() {
    return profiles
        .features()
        .all()
        .filter(one -> one.input() == 0)
        .groupBy(one -> Hashes.of(one.run().family()))
        .sortByKey(true, 1)
        .flatMap(
            family ->
                StreamSupport.stream(family._2().spliterator(), false)
                    .sorted(Features.NEWEST_FIRST)
                    .limit(RUNS_PER_FAMILY)
                    .iterator())
        .take(MOST_RUNS);
  }

  private List<ProfiledRun> models(List<Features> chosen) {
    Map<RunKey, Features> byRun = new LinkedHashMap<>();
    chosen.forEach(one -> byRun.put(new RunKey(one.run().cluster(), one.run().jobId()), one));
    RunTable table = store.runs(spark);
    JavaRDD<RunKey> keys =
        table
            .summaries(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                    .parallelize(List.copyOf(byRun.keySet()), 1))
            .filter(summary -> summary.attempts() <= MOST_ATTEMPTS)
            .map(RunSummary::key);
    List<ProfiledRun> models = new ArrayList<>();
    for (StoredRun stored :
        table
            .inPartitions(keys, (some, runs) -> runs.findAll(Lists.newArrayList(some)))
            .collect()) {
      Features features = Objects.requireNonNull(byRun.get(RunKey.of(stored.run())));
      Observation.of((Run) stored.run())
          .ifPresent(observed -> models.add(ProfiledRun.of(features, observed)));
    }
    // The store gives them in the order of their keys, which a repeat of a run would change.
    models.sort(Comparator.comparingInt(one -> chosen.indexOf(one.features())));
    return models;
  }

  private static boolean isHeldOut(Features profile) {
    return Long.parseLong(Hashes.of(profile.run().family()), 16) % HELD_OUT == 0;
  }

  /** The share of these runs whose maps are not matched to their own family's. */
  private static double wrongShare(Matcher matcher, List<Features> probes) {
    long wrong =
        probes.stream()
            .filter(
                probe -> {
                  Match.MatchedRun pick = matcher.match(probe).map();
                  return pick == null || !pick.run().family().equals(probe.run().family());
                })
            .count();
    return wrong / (double) probes.size();
  }
}
