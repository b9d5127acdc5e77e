package io.jobfit.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Drift;
import io.jobfit.core.Problems;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Match.MatchType;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Store;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** On generated runs. A job's maps write a quarter of what they read, unless a test says more. */
@ExtendWith(StoreExtension.class)
class MatchStepIT {
  private static final Run EARLIER = MadeUpRun.of("daily", 1).build();
  private static final Run LATEST = MadeUpRun.of("daily", 2).build();

  private final Store store;
  private final SparkSession spark;
  private final JavaSparkContext context;
  private final ProfileStore profiles;
  private final MatchStep step;

  MatchStepIT(Store store, SparkSession spark, JavaSparkContext context) {
    this.store = store;
    this.spark = spark;
    this.context = context;
    this.profiles = new ProfileStore(spark, store);
    this.step = new MatchStep(spark, store);
  }

  private void save(Run... runs) {
    store.runs(spark).save(context.parallelize(List.of(runs)).map(run -> new StoredRun(run, "/h")));
  }

  /** Stores a job that has run twice, and the features of its latest run. */
  private void saveTheDailyJob() throws IOException {
    save(EARLIER, LATEST);
    profiles
        .features()
        .replace(context.parallelize(FeatureExtractor.of(LATEST, new CodeLibrary(List.of()))));
    store.completed("extract");
  }

  private Map<String, Match> matchesByJobId() {
    return profiles.matches().all().keyBy(match -> match.probe().jobId()).collectAsMap();
  }

  private static Run sampleOfTheDailyJob(int number) {
    return MadeUpRun.of("daily", number).with(run -> run.purpose = RunPurpose.SAMPLE).build();
  }

  @Test
  void aFirstRunIsMatchedToItsLikeOrToNothingAndOnlyUntilTheJobRunsAgain() throws IOException {
    saveTheDailyJob();
    Run copy = MadeUpRun.of("copy", 3).setOwn("mapreduce.job.map.class", "daily").build();
    Run unlike = MadeUpRun.of("unlike", 4).with(run -> run.mapOutputBytes *= 10).build();
    save(
        copy, unlike, MadeUpRun.of("broken", 5).with(run -> run.status = RunStatus.FAILED).build());

    assertThat(step.run(store.heads(spark), Matchers.DEFAULT, Drift.USUAL))
        .isEqualTo(new MatchResult(2, 1, Problems.NONE));

    Map<String, Match> matches = matchesByJobId();
    assertThat(matches).containsOnlyKeys(copy.jobId(), unlike.jobId());
    assertThat(matches.get(copy.jobId()).runs())
        .singleElement()
        .matches(run -> run.jobId().equals(LATEST.jobId()));
    assertThat(matches.get(unlike.jobId()).runs()).isEmpty();
    assertThat(store.meta().completedSteps()).containsKey(MatchStep.NAME);

    save(MadeUpRun.of("copy", 6).build());
    step.run(store.heads(spark), Matchers.DEFAULT, Drift.USUAL);

    assertThat(matchesByJobId()).containsOnlyKeys(unlike.jobId());
  }

  @Test
  void theLatestSampleOfAJobThatHasRunIsMatchedToItsOwnLatestRun() throws IOException {
    saveTheDailyJob();
    Run sample = sampleOfTheDailyJob(4);
    save(sampleOfTheDailyJob(3), sample);

    step.run(store.heads(spark), Matchers.DEFAULT, Drift.USUAL);

    Map<String, Match> matches = matchesByJobId();
    assertThat(matches).containsOnlyKeys(sample.jobId());
    Match.MatchedRun maps = matches.get(sample.jobId()).map();
    assertThat(maps.matchType()).isEqualTo(MatchType.OWN);
    assertThat(maps.run().jobId()).isEqualTo(LATEST.jobId());
  }

  @Test
  void aStepThatMustComeFirstIsNamed() throws IOException {
    assertThatThrownBy(() -> step.run(store.heads(spark), Matchers.DEFAULT, Drift.USUAL))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("jobfit extract");

    store.completed("extract");

    assertThatThrownBy(() -> step.run(store.heads(spark), Matchers.GBRT, Drift.USUAL))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("jobfit train");
    assertThat(store.meta().completedSteps()).doesNotContainKey(MatchStep.NAME);
  }
}
