package io.jobfit.mapreduce.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.match.Match.MatchType;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.testing.MadeUpRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On generated features, whose right answers follow from the paper's rules or from arithmetic. */
class MatchersTest {
  private static final FlowGraph ONE_LOOP = FlowGraph.parse("loop>0,1 exit");
  private static final FlowGraph TWO_LOOPS = FlowGraph.parse("loop>1,2 loop>0,1 exit");

  /** A word count, until a test changes it. */
  private static final class Job {
    final String id;
    String code = "words";
    String reducer = "Sum";
    FlowGraph graph = ONE_LOOP;
    Submitter submitter = Submitter.JAVA;
    double size = 1.6;
    double pairs = 10;
    double width = 64;
    double cost = 1000;
    double bytes = 1e9;

    Job(String id) {
      this.id = id;
    }

    Features features() {
      TaskFeatures map =
          new TaskFeatures(
              Map.of(
                  Category.MAPPER,
                  code,
                  Category.MAP_OUT_KEY,
                  code.substring(0, 1),
                  Category.MAP_OUT_VAL,
                  code.substring(0, 1)),
              graph,
              Map.of(
                  Statistic.MAP_SIZE_SEL,
                  size,
                  Statistic.MAP_PAIRS_SEL,
                  pairs,
                  Statistic.INPUT_PAIR_WIDTH,
                  width),
              Map.of(CostFactor.MAP_CPU_COST, cost));
      TaskFeatures reduce =
          new TaskFeatures(
              Map.of(Category.REDUCER, reducer),
              ONE_LOOP,
              Map.of(Statistic.REDUCE_PAIRS_SEL, 0.1, Statistic.REDUCE_PAIRS_PER_GROUP, 10.0),
              Map.of(CostFactor.REDUCE_CPU_COST, cost));
      return new Features(
          new Features.Identity("c", id, id, id, id, submitter, false, true, 1),
          0,
          bytes,
          "",
          map,
          reduce);
    }
  }

  private static Features job(String id, Consumer<Job> change) {
    Job job = new Job(id);
    change.accept(job);
    return job.features();
  }

  private static final Features PROBE = job("probe", job -> {});

  private static Match match(Matchers matcher, Features... stored) {
    return matcher.over(ProfileIndex.of(List.of(stored)), List.of()).match(PROBE);
  }

  private static Features far() {
    return job(
        "far",
        job -> {
          job.code = "far";
          job.reducer = "Far";
          job.size = 9;
          job.pairs = 90;
          job.cost = 9000;
          job.graph = TWO_LOOPS;
        });
  }

  @Test
  void thePaperKeepsTheSameGraphAndNamesAndThenTheNearestInputSize() {
    Match match =
        match(
            Matchers.PSTORM,
            far(),
            job("other graph", job -> job.graph = TWO_LOOPS),
            job("other names", job -> job.code = "lines"),
            job("large", job -> job.bytes = 9e9),
            job("small", job -> job.bytes = 2e9));

    assertThat(match.map().run().jobId()).isEqualTo("small");
    assertThat(match.stages().subList(0, 4))
        .extracting(stage -> stage.name() + " " + stage.left())
        .containsExactly("dataflow 4", "graph 3", "jaccard 2", "input size 1");
  }

  @Test
  void thePaperFallsBackOnCostsAndTakesEachSideFromItsOwnJob() {
    Match match =
        match(
            Matchers.PSTORM,
            far(),
            job(
                "cheap",
                job -> {
                  job.graph = TWO_LOOPS;
                  job.reducer = "Other";
                  job.cost = 1100;
                }),
            job(
                "dear",
                job -> {
                  job.graph = TWO_LOOPS;
                  job.cost = 8000;
                }));

    assertThat(match.map().run().jobId()).isEqualTo("cheap");
    assertThat(match.reduce().run().jobId()).isEqualTo("dear");
  }

  /** Of n names with k equal, the union has 2n - k. */
  @Test
  void halfOfTheNamesEqualIsAJaccardIndexOfAThirdAndTooFew() {
    BiFunction<Features, String, Features> written =
        (job, format) ->
            job.with(
                (side, tasks) -> {
                  Map<Category, String> names = new HashMap<>(tasks.names());
                  names.put(Category.IN_FORMATTER, format);
                  return new TaskFeatures(names, tasks.graph(), tasks.statistics(), tasks.costs());
                });
    Features probe = written.apply(PROBE, "Text");
    Features twin = written.apply(job("twin", job -> job.bytes = 35e9), "Text");
    Features half = written.apply(job("half", job -> job.code = "windows"), "Avro");
    Matcher matcher = new PaperMatcher(ProfileIndex.of(List.of(twin, half)));

    assertThat(Distances.jaccard(probe.map(), half.map())).isCloseTo(2 / 6.0, within(1e-12));
    assertThat(matcher.match(probe).map().run().jobId()).isEqualTo("twin");
  }

  @Test
  void ofThoseThatReadAsMuchThePaperTakesTheNearestInDataflow() {
    Match match =
        match(
            Matchers.PSTORM,
            far(),
            job("a", job -> job.size = 2),
            job("b", job -> job.size = 1.7),
            job("c", job -> job.size = 1.2));

    assertThat(match.map().run().jobId()).isEqualTo("b");
  }

  @Test
  void aValueBeyondTheStoredRangeCountsAsItsEnd() {
    Ranges ranges =
        Ranges.of(List.of(job("a", job -> job.size = 1), job("b", job -> job.size = 3)));

    assertThat(ranges.apart(TaskType.MAP, "MAP_SIZE_SEL", 50, 2)).isEqualTo(0.5);
  }

  @Test
  void hadoopsIdentityReducerHasItsLoopWithoutAJar() {
    Features features =
        FeatureExtractor.probe(MadeUpRun.of("own.Mapper", 1).build(), CodeLibrary.NONE);

    assertThat(features.map().graph()).isNull();
    assertThat(features.reduce().graph()).isEqualTo(ONE_LOOP);
  }

  @Test
  void thePaperHasNoMatchWhenNoDataflowIsNear() {
    Match match =
        match(
            Matchers.PSTORM,
            far(),
            job(
                "farther",
                job -> {
                  job.size = 10;
                  job.pairs = 100;
                }));

    assertThat(match.map()).isNull();
    assertThat(match.confidence()).isZero();
    assertThat(match.summary()).contains("Profile its first run");
  }

  @Test
  void oneExtremeJobMisleadsThePaperAndNotTheDefault() {
    Features doubled =
        job(
            "other window",
            job -> {
              job.size = 3.2;
              job.pairs = 20;
            });
    Features extreme =
        job(
            "extreme",
            job -> {
              job.code = "x";
              job.size = 1e4;
              job.pairs = 1e5;
            });

    assertThat(match(Matchers.PSTORM, doubled, extreme).map().run().jobId())
        .isEqualTo("other window");
    assertThat(match(Matchers.DEFAULT, doubled, extreme).map()).isNull();
  }

  @Test
  void theSameCodeOnLongerLinesIsTheSameJobAndBeatsALookAlike() {
    Features longer =
        job(
            "longer lines",
            job -> {
              job.width = 640;
              job.pairs = 100;
            });
    Features renamed = job("renamed", job -> job.code = "words2");

    assertThat(match(Matchers.DEFAULT, longer, renamed).map().run().jobId())
        .isEqualTo("longer lines");
    assertThat(match(Matchers.DEFAULT, renamed).map().matchType()).isEqualTo(MatchType.ALIKE);
    assertThat(match(Matchers.DEFAULT, renamed).confidence())
        .isLessThan(match(Matchers.DEFAULT, longer).confidence());
  }

  @Test
  void aChangedLoopIsNotTheSameJob() {
    assertThat(match(Matchers.DEFAULT, job("rewritten", job -> job.graph = TWO_LOOPS)).map())
        .isNull();
  }

  @Test
  void equalClassesDoNotMakeTwoHiveStagesAlike() {
    Features probe = job("probe", job -> job.submitter = Submitter.HIVE);
    Features wider =
        job(
            "wider",
            job -> {
              job.submitter = Submitter.HIVE;
              job.width = 640;
              job.pairs = 100;
            });

    assertThat(Matchers.DEFAULT.over(ProfileIndex.of(List.of(wider)), List.of()).match(probe).map())
        .isNull();
  }

  @Test
  void theDefaultTakesTheReducersOfAnotherJobThatIsFedAlike() {
    Features maps = job("maps", job -> job.reducer = "Other");
    Features reducers =
        job(
            "reducers",
            job -> {
              job.code = "x";
              job.size = 16;
              job.pairs = 100;
            });
    Match match = match(Matchers.DEFAULT, maps, reducers);

    assertThat(match.runs())
        .extracting(Features.Identity::jobId)
        .containsExactly("maps", "reducers");
  }

  @Test
  void noMatcherAnswersWithTheProbeItself() {
    Forest anything = new Forest(List.of(List.of(Forest.TreeNode.leaf(1))));
    for (Matchers matcher : Matchers.values()) {
      assertThat(matcher.over(ProfileIndex.of(List.of(PROBE)), anything).match(PROBE).runs())
          .isEmpty();
    }
  }

  @Test
  void treesPickTheProfileWithTheLeastExpectedError() {
    // Only the maps' graph counts, and a different one is the better.
    Forest perverse =
        new Forest(
            List.of(
                List.of(
                    new Forest.TreeNode(3, 0.5, 1, 2),
                    Forest.TreeNode.leaf(1),
                    Forest.TreeNode.leaf(5))));
    ProfileIndex index = ProfileIndex.of(List.of(job("twin", job -> {}), far()));

    assertThat(Matchers.GBRT.over(index, perverse).match(PROBE).runs())
        .extracting(Features.Identity::jobId)
        .containsExactly("far");
  }

  @Test
  void theFeatureThatTellsFamiliesApartRanksFirst() {
    List<Features> stored =
        IntStream.range(0, 5)
            .mapToObj(i -> job("job" + i, job -> job.cost = 1000 * (i + 1)))
            .toList();

    assertThat(InformationGain.choose(stored, true).map().get(0)).isEqualTo("MAP_CPU_COST");
  }
}
