package io.jobfit.mapreduce.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.learn.Example;
import io.jobfit.mapreduce.match.MatcherTrainingSet.ProfiledRun;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On generated runs, whose maps read 128 MB each, two to a node. */
class MatcherTrainingSetTest {
  private static ProfiledRun job(int number, int maps, double mapSeconds) {
    MadeUpRun made = MadeUpRun.of("job-" + number, number);
    made.maps = maps;
    made.mapSeconds = mapSeconds;
    Run run = made.build();
    return ProfiledRun.of(
        FeatureExtractor.probe(run, CodeLibrary.NONE), Observation.of(run).orElseThrow());
  }

  private static List<Example> examples(int composites, ProfiledRun... jobs) {
    List<ProfiledRun> all = List.of(jobs);
    Ranges ranges = Ranges.of(all.stream().map(ProfiledRun::features).toList());
    return MatcherTrainingSet.of(all.subList(0, 1), all, ranges, composites);
  }

  @Test
  void aJobHasAPerfectMatchEachOtherJobAndItsComposites() {
    List<Example> examples = examples(5, job(1, 16, 20), job(2, 16, 40), job(3, 16, 60));

    assertThat(examples).hasSize(1 + 2 + 5);
    assertThat(examples.get(0).features()).containsExactly(1, 0, 0, 0.5, 1, 0, 0, 1);
    assertThat(examples.get(0).label()).isZero();
  }

  /** 35 GB are 261 such maps, so 100 seconds more for each are 870 for each of 30 containers. */
  @ParameterizedTest
  @ValueSource(ints = {16, 160})
  void theLabelIsForThePapersInputWhateverTheRunRead(int maps) {
    assertThat(examples(0, job(1, maps, 100), job(2, maps, 200)).get(1).label())
        .isCloseTo(870, withinPercentage(30));
  }
}
