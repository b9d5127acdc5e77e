package io.jobfit.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.LogReader;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.outcome.Uptake;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.WhatIf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pipeline relies on in any engine. Each engine's test extends it. */
public abstract class EngineContract<R extends JobRun> {
  private static final String SECRET = "hunter2-Zq7";
  private static final int RANDOM_RUNS = 25;

  protected abstract Engine<R> engine();

  /** A folder of real logs. */
  protected abstract Path logs();

  /**
   * Writes a log that has the secret in its settings, and wherever else a user's text gets into
   * one.
   */
  protected abstract void writeLogWithSecret(Path folder, String secret) throws IOException;

  /** Writes the log of one successful run, as it would be if its user had set these too. */
  protected abstract void writeLogWith(Path folder, Map<String, String> settings)
      throws IOException;

  /** A made-up successful run with its configuration. */
  protected abstract R randomRun(Random random);

  /** Other values for what is tuned. By default those of advice on random runs. */
  protected Map<String, String> tunedSettings() {
    Map<String, String> settings = new HashMap<>();
    for (Recommendation advice : randomAdvice()) {
      advice.changes().forEach(change -> settings.put(change.setting(), change.recommended()));
    }
    return settings;
  }

  protected List<R> read(Path folder) throws IOException {
    LogReader<R> reader = engine().reader();
    List<SourceFile> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files =
          all.filter(Files::isRegularFile)
              .sorted()
              .map(file -> new SourceFile(file.toString(), file.toFile().length(), 1))
              .toList();
    }
    Function<String, Collection<SourceFile>> companions =
        job ->
            files.stream()
                .filter(
                    file ->
                        reader
                            .asCompanion(file)
                            .map(one -> one.jobId())
                            .or(() -> reader.partOf(file))
                            .filter(job::equals)
                            .isPresent())
                .toList();
    List<R> runs =
        files.stream()
            .filter(file -> reader.asCompanion(file).isEmpty())
            .flatMap(
                file ->
                    reader
                        .read(file, "c", companions, path -> Files.newInputStream(Path.of(path)))
                        .jobs()
                        .stream())
            .map(job -> own(job.run()))
            .toList();
    assertThat(runs).isNotEmpty();
    return runs;
  }

  @SuppressWarnings("unchecked")
  private R own(JobRun run) {
    assertThat(run.executionEngine()).isEqualTo(engine().name());
    return (R) run;
  }

  private ClusterContext cluster(List<R> runs) {
    return runs.stream()
        .map(engine()::clusterStats)
        .reduce(ClusterContext.unknown("c"), ClusterContext::plus, ClusterContext::plus);
  }

  @Test
  void aRunAndItsClustersStatisticsAreStoredWhole() throws IOException {
    for (R run : read(logs())) {
      assertThat(engine().runCodec().decode(engine().runCodec().encode(run))).isEqualTo(run);
      ClusterStats stats = engine().clusterStats(run);
      assertThat(engine().clusterStatsCodec().decode(stats.encoded().bytes())).isEqualTo(stats);
      assertThat(engine().summarize(engine().withCluster(run, "d"), "/h").key())
          .isEqualTo(new RunKey("d", run.jobId()));
    }
  }

  @Test
  void statisticsMergeToTheSameInAnyOrder() throws IOException {
    List<R> runs = new ArrayList<>(read(logs()));
    ClusterContext inOrder = cluster(runs);
    Collections.shuffle(runs, new Random(1));
    assertThat(cluster(runs)).isEqualTo(inOrder);
  }

  @Test
  void aReplayGivesTheRunsOwnTime() throws IOException {
    List<R> runs = read(logs());
    assertThat(runs)
        .filteredOn(JobRun::canBeBaseline)
        .isNotEmpty()
        .allSatisfy(
            run ->
                assertThat(
                        engine()
                            .modeler(cluster(runs))
                            .predictor(run, List.of(run), Policy.DEFAULT)
                            .asItRan()
                            .estimate()
                            .seconds())
                    .isCloseTo(run.seconds(), withinPercentage(1)));
  }

  @Test
  void theClustersCalibrationSetsTheWidthOfEveryIntervalAndMovesNoTime() {
    R run = randomRun(new Random(3));
    List<R> runs = List.of(run);
    JobModeler<R> builtIn = engine().modeler(cluster(runs));
    JobModeler<R> wide =
        engine()
            .modeler(
                cluster(runs)
                    .with(
                        new Calibration(engine().name(), new IntervalScale(3, 3, 3, 0), Map.of())));
    List<Function<JobModeler<R>, Recommendation.Estimate>> questions =
        List.of(
            modeler ->
                modeler
                    .predictor(run, runs, Policy.DEFAULT)
                    .scenario(WhatIf.of(List.of(), 2, null))
                    .predict()
                    .estimate(),
            modeler -> asSet(modeler.fit(run, runs, Policy.DEFAULT)));
    for (Function<JobModeler<R>, Recommendation.Estimate> question : questions) {
      Recommendation.Estimate before = question.apply(builtIn);
      Recommendation.Estimate after = question.apply(wide);
      assertThat(after.seconds()).isEqualTo(before.seconds());
      assertThat(after.secondsHigh() / after.seconds())
          .isCloseTo(Math.pow(before.secondsHigh() / before.seconds(), 3), withinPercentage(0.1));
    }
    assertThat(wide.counterfactual(run, runs).apply(run).sigma())
        .isCloseTo(3 * builtIn.counterfactual(run, runs).apply(run).sigma(), withinPercentage(0.1));
  }

  private static <C> Recommendation.Estimate asSet(FittedJob<C> job) {
    return job.estimate(job.unchanged());
  }

  @Test
  void noPlantedSecretIsKept(@TempDir Path folder) throws IOException {
    writeLogWithSecret(folder, SECRET);
    for (R run : read(folder)) {
      assertThat(run.hasConf()).isTrue();
      assertThat(engine().runCodec().texts(engine().runCodec().encode(run)))
          .noneMatch(text -> text.toLowerCase(Locale.ROOT).contains("hunter2"));
    }
  }

  @Test
  void theFamilyKeyIgnoresWhatIsTuned(@TempDir Path plain, @TempDir Path tuned) throws IOException {
    Map<String, String> settings = new HashMap<>(tunedSettings());
    settings.put(Stamps.RECOMMENDATION, "v1");
    writeLogWith(plain, Map.of());
    writeLogWith(tuned, settings);
    R before = read(plain).get(0);
    R after = read(tuned).get(0);
    assertThat(after.isSetLike(before)).isFalse();
    assertThat(after.stamp()).isEqualTo("v1");
    assertThat(after.family()).isEqualTo(before.family());
  }

  private List<Recommendation> randomAdvice() {
    Random random = new Random(1);
    return Stream.generate(() -> List.of(randomRun(random)))
        .limit(RANDOM_RUNS)
        .map(runs -> new Advisor<>(engine(), cluster(runs), Policy.DEFAULT).advise(runs))
        .toList();
  }

  @Test
  void adviceOnRandomRunsKeepsToTheLimitsAsItsTextIsPasted() {
    Random random = new Random(2);
    int advised = 0;
    for (int i = 0; i < RANDOM_RUNS; i++) {
      List<R> runs = List.of(randomRun(random));
      Recommendation advice = new Advisor<>(engine(), cluster(runs), Policy.DEFAULT).advise(runs);
      if (!advice.changes().isEmpty()) {
        advised++;
        assertSafe(engine().modeler(cluster(runs)).fit(runs.get(0), runs, Policy.DEFAULT), advice);
        assertThat(engine().adviceTracker().uptake(advice, runs.get(0), runs))
            .isEqualTo(Uptake.NONE);
        assertThat(engine().snippetFormats(advice.submitter()))
            .isNotEmpty()
            .allSatisfy(
                form ->
                    assertThat(form.of(advice))
                        .contains(advice.version(), advice.changes().get(0).setting()));
      }
    }
    assertThat(advised).isPositive();
  }

  private static <C> void assertSafe(FittedJob<C> job, Recommendation advice) {
    C values = job.valuesOf(advice.changes());
    assertThat(job.permits(values, Set.of())).isTrue();
    assertThat(job.cost(values, true).safe()).isTrue();
    assertThat(job.objection(values)).isEmpty();
    assertThat(job.cost(values, true).seconds())
        .isLessThanOrEqualTo(job.cost(job.unchanged(), true).seconds() * 1.000001);
    assertThat(job.estimate(values).seconds())
        .isLessThan(job.estimate(job.unchanged()).seconds() * 1.031);
  }
}
