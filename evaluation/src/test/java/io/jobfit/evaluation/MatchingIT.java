package io.jobfit.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.jobfit.cli.InstalledEngines;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matchers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How often the matchers are right, on real history. */
class MatchingIT {
  private static JsonNode answer;

  /** The share of right answers, by matcher, state and side, and then by control if it has one. */
  private static final Map<String, Double> share = new HashMap<>();

  @BeforeAll
  static void compareOnTheCorpus() throws Exception {
    answer =
        Commands.evaluation(
            "compare-matchers",
            "--corpus",
            Recordings.corpus(),
            "--jars",
            Recordings.CORPUS_JAR,
            "--folds=1",
            "--format=json");
    for (JsonNode row : Iterables.concat(answer.get("accuracy"), answer.get("controls"))) {
      share.put(
          Stream.of("matcher", "state", "side", "control")
              .filter(row::has)
              .map(field -> row.get(field).asText())
              .collect(Collectors.joining("/")),
          row.get("right").asDouble() / row.get("probes").asDouble());
    }
  }

  @Test
  void thePapersMatcherFindsTheTwinOnOtherDataUnlessJobsShareAReducer() {
    assertThat(share.get("pstorm/same job, other data/map")).isGreaterThanOrEqualTo(0.8);
    assertThat(share.get("pstorm/same job, other data/reduce/no class shared"))
        .isGreaterThanOrEqualTo(0.8);
  }

  /** A join's one map reads one of its inputs, so its sample's reducers write nothing. */
  @Test
  void eachLostTwinIsListedWithTheStageThatLostIt() {
    long wrong = 0;
    for (JsonNode row : answer.get("accuracy")) {
      if (row.get("matcher").asText().equals("pstorm")
          && row.get("state").asText().startsWith("same job")) {
        wrong += row.get("probes").asInt() - row.get("right").asInt();
      }
    }

    assertThat(answer.get("lost_twins"))
        .hasSize((int) wrong)
        .extracting(row -> row.get("job").asText() + " " + row.get("stage").asText())
        .contains("join/join dataflow", "cooccurrence-pairs/pairs input size");
  }

  /** Other draws of the composites move these figures by a few probes. */
  @Test
  void thePapersBestTreesComeNearItsMatcherAndHaveAHeldOutScoreToo() {
    for (String side : List.of("map", "reduce")) {
      assertThat(share.get("gbrt-4/same job, same data/" + side)).isGreaterThanOrEqualTo(0.75);
      assertThat(share.get("gbrt-4/same job, other data/" + side)).isGreaterThanOrEqualTo(0.9);
    }
    assertThat(answer.get("accuracy"))
        .filteredOn(row -> row.hasNonNull("right_held_out"))
        .extracting(row -> row.get("matcher").asText())
        .containsOnly("p-features", "sp-features", "gbrt-1", "gbrt-2", "gbrt-3", "gbrt-4");
  }

  @Test
  void onTheCorpusTheDefaultMatcherMeetsItsTargets() {
    for (String side : List.of("map", "reduce")) {
      for (String state :
          List.of(
              "same job, same data",
              "new job",
              "same code, other window",
              "only Pig jobs stored")) {
        assertThat(share.get("default/" + state + "/" + side)).as(state).isEqualTo(1);
      }
      assertThat(share.get("default/same job, other data/" + side)).isGreaterThanOrEqualTo(0.95);
      for (String baseline : List.of("pstorm", "gbrt-4", "p-features", "sp-features")) {
        assertThat(share.get("default/same job, other data/" + side))
            .isGreaterThanOrEqualTo(share.get(baseline + "/same job, other data/" + side));
      }
    }
    assertThat(answer.get("medians").get("paper policy, new job: gain kept").asDouble())
        .isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void onHadoopsOwnJobsWhichItWasNotDesignedOnTheDefaultMatcherFindsTheJobAndInventsNone()
      throws Exception {
    JsonNode rows =
        Commands.evaluation(
                "compare-matchers",
                "--corpus",
                Recordings.corpus(),
                "--held-out",
                Recordings.heldOut(),
                "--trees=0",
                "--format=json",
                "--jars",
                Recordings.CORPUS_JAR,
                Recordings.CORPUS_JAR.resolveSibling("hadoop"))
            .get("accuracy");
    assertThat(rows)
        .filteredOn(
            row -> row.get("matcher").asText().equals("default") && row.get("probes").asInt() > 0)
        .hasSize(8)
        .allSatisfy(
            row ->
                assertThat(row.get("right").asInt())
                    .isGreaterThanOrEqualTo(
                        row.get("state").asText().endsWith("same data") ? 19 : 20));
  }

  @Test
  void hiveStagesAreToldApartThoughTheirClassesAreEqual() throws Exception {
    List<Features> all =
        MapReduceEngine.runsAmong(
                HistoryFiles.read(List.of(Recordings.hive().toString()), "c", InstalledEngines.ALL)
                    .runs())
            .stream()
            .flatMap(run -> FeatureExtractor.of(run, CodeLibrary.NONE).stream())
            .toList();

    int matched = 0;
    for (Features probe : all) {
      String family = probe.run().family();
      Match known = Matchers.DEFAULT.over(ProfileIndex.of(all), List.of()).match(probe);
      List<Features> others =
          all.stream().filter(one -> !one.run().family().equals(family)).toList();

      matched += known.confidence() > 0 ? 1 : 0;
      assertThat(known.runs()).allMatch(run -> run.family().equals(family));
      assertThat(Matchers.DEFAULT.over(ProfileIndex.of(others), List.of()).match(probe).map())
          .isNull();
    }
    System.out.printf("Hive jobs matched to their own stage: %d of %d%n", matched, all.size());
    assertThat(matched).isGreaterThanOrEqualTo(220);
  }
}
