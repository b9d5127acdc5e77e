package io.jobfit.store.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.contract.Probe;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.findings.TimelineBar;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.cluster.ContainerSizes;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.learn.CostRanges;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelTree;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Trace;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredCluster;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.ResultExamples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
  private static final Run RUN =
      Examples.run("c", "job_1", Examples.lineage("f", "s"), RunStatus.FAILED, 1_700_000_000_000L);

  private static final UserFunction FUNCTION =
      new UserFunction("M", TaskType.MAP, FlowGraph.parse("loop>0,1 exit"), "K", "V", "");
  private static final Features.Identity IDENTITY = Features.Identity.of(RUN);

  record Case<T>(String name, Codec<T> codec, T value) {
    byte[] bytes() {
      return codec.encode(value);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static List<Case<?>> cases() {
    ClusterSpec spec = new ClusterSpec("c", 4, 23552, 8, "m5.xlarge", null, 2, 300);
    MapReduceClusterStats stats =
        new MapReduceClusterStats(
            Map.of(
                "week",
                new MapReduceClusterStats.Period(
                    Set.of("n1", "n2"), 3, 2, 4096, ContainerSizes.UNKNOWN, Map.of())),
            Set.of("Snappy"),
            1L << 40,
            Long.MAX_VALUE,
            Map.of(CostFactor.SORT_CPU_COST, new MapReduceClusterStats.CostSum(5, -77)));
    return List.of(
        new Case<>("run", MapReduceCodecs.RUN, RUN),
        new Case<>(
            "traced",
            MapReduceCodecs.RUN,
            RUN.withAttempts(
                List.of(
                    RUN.attempts()
                        .get(0)
                        .withTrace(new Trace("1f", Map.of(Probe.SORT_NANOS, 1L << 40), 9))))),
        new Case<>("profile", MapReduceCodecs.PROFILE, Examples.profile("c", "job_1", "f")),
        new Case<>(
            "advice",
            Codecs.RECOMMENDATION,
            Examples.advice("c", "s", "v1", 900, new Recommendation.Change("k", "1", "2", "why"))),
        new Case<>("backtest", Codecs.BACKTEST, ResultExamples.BACKTEST),
        new Case<>("site", Codecs.SITE_ADVICE, ResultExamples.SITE_ADVICE),
        new Case<>("exception", Codecs.SITE_EXCEPTION, ResultExamples.SITE_EXCEPTION),
        new Case<>("grid", Codecs.GRID, ResultExamples.GRID),
        new Case<>(
            "jar",
            MapReduceCodecs.JAR,
            new JarCode(
                "h",
                "/a.jar",
                5,
                List.of(FUNCTION, UserFunction.unread("R", TaskType.REDUCE, "why")),
                List.of("cut"))),
        new Case<>("function", MapReduceCodecs.FUNCTION, FUNCTION),
        new Case<>(
            "features",
            MapReduceCodecs.FEATURES,
            new Features(
                IDENTITY,
                2,
                1e9,
                "ab cd",
                new TaskFeatures(
                    Map.of(Category.MAPPER, "M"),
                    FUNCTION.graph(),
                    Map.of(Statistic.MAP_SIZE_SEL, 0.5),
                    Map.of(CostFactor.MAP_CPU_COST, 7.0)),
                TaskFeatures.EMPTY)),
        new Case<>(
            "match",
            MapReduceCodecs.MATCH,
            new Match(
                "default",
                IDENTITY,
                true,
                new Match.MatchedRun(IDENTITY, Match.MatchType.SAME, 0.9),
                null,
                List.of(new Match.MatchingStep(TaskType.MAP, "graph", 3, "why")))),
        new Case<>(
            "trees",
            MapReduceCodecs.MODEL,
            new TrainedModel(
                "k",
                "n",
                2,
                true,
                "b",
                9,
                0.5,
                new Forest(
                    List.of(
                        List.of(
                            new Forest.TreeNode(3, 0.5, 1, 2),
                            Forest.TreeNode.leaf(1),
                            Forest.TreeNode.leaf(-2)))))),
        new Case<>(
            "choice",
            MapReduceCodecs.MODEL,
            new TrainedModel(
                "k",
                "n",
                1,
                false,
                "b",
                9,
                0.5,
                new FeatureChoice(List.of("a"), List.of("b", "c")))),
        new Case<>(
            "relative",
            MapReduceCodecs.MODEL,
            new TrainedModel(
                "relative",
                "a to b",
                1,
                true,
                "b",
                9,
                0.5,
                new RelativeModel(
                    "m5",
                    ModelTree.of(new Linear(0.5, List.of(1.0, -2.0))),
                    new CostRanges(
                        List.of(new CostRanges.FactorRange(CostFactor.SORT_CPU_COST, 1, 2, 3))),
                    1.5,
                    0.1,
                    0,
                    Map.of("m5", 0.5)))),
        new Case<>("sizing", Codecs.SIZING, ResultExamples.SIZING),
        new Case<>(
            "outcome",
            Codecs.OUTCOME,
            new Outcome(
                "c",
                "s",
                "v1",
                Outcome.OutcomeState.CONFIRMED,
                "why",
                3,
                1,
                new Outcome.Realised(100, 60, 0.1, 900, 300),
                Map.of())),
        new Case<>(
            "checkup",
            Codecs.DIAGNOSIS,
            new Diagnosis(
                "c",
                "s",
                "f",
                "Stage-1",
                "name",
                "ada",
                "q",
                "job_1",
                2,
                List.of(
                    new Finding(
                        Finding.FindingType.SPILLS,
                        "map",
                        Finding.FixType.SETTING,
                        3.0,
                        null,
                        "what",
                        "how")),
                List.of(new PhaseTime("map", "read", 2, 0.5)),
                List.of(new TimelineBar(true, "reduce", 1, 2, 3)))),
        new Case<>("spec", Codecs.CLUSTER_SPEC, spec),
        new Case<>("evidence", MapReduceCodecs.CLUSTER_STATS, stats),
        new Case<>(
            "source",
            Codecs.SOURCE,
            new SourceEntry(
                "c",
                new FileStamp("/h/1", 5, 6),
                SourceEntry.Outcome.FAILED,
                "cut short",
                List.of("job_1"),
                new FileStamp("/h/c", 7, 8),
                1)),
        new Case<>(
            "manifest",
            Codecs.MANIFEST,
            new Manifest(
                1,
                2,
                Map.of("sweep", Instant.ofEpochMilli(1234)),
                223,
                11,
                Map.of(SourceEntry.Outcome.INGESTED, 446L),
                Map.of(Recommendation.Verdict.CHANGE, 2L),
                Map.of("c", StoredCluster.of(new ClusterContext(spec, stats))))),
        new Case<>(
            "index", Codecs.INDEX, Map.of("job_1", List.of(new SnapshotOffset(1, 1L << 33, 7)))),
        new Case<>("names", Codecs.NAMES, List.of(new FamilyName("c", "s", "f", "name"))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aValueComesBackAsItWasWritten(Case<?> example) {
    assertThat(example.codec().decode(example.bytes())).isEqualTo(example.value());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void whatTheFirstReleaseWroteIsStillRead(Case<?> example) throws IOException {
    Properties pinned = new Properties();
    try (InputStream in = CodecsTest.class.getResourceAsStream("layout-1.properties")) {
      pinned.load(in);
    }
    byte[] bytes = Base64.getDecoder().decode(pinned.getProperty(example.name()));

    assertThat(decoded(example.codec().decode(bytes))).isEqualTo(decoded(example.value()));
  }

  /** A manifest keeps its clusters' statistics in the layout that they were written in. */
  private static Object decoded(Object value) {
    return value instanceof Manifest all
        ? List.of(
            all.format(),
            all.parts(),
            all.steps(),
            all.runs(),
            all.families(),
            all.files(),
            all.verdicts(),
            all.clusters().get("c").decode(MapReduceOnly.ENGINES))
        : value;
  }

  @Test
  void aSnapshotsClusterKeepsItsCalibration() {
    ClusterContext cluster =
        ClusterContext.unknown("c")
            .with(
                new Calibration(
                    "mapreduce",
                    new IntervalScale(0.5, 2, 3, 0.25),
                    Map.of("unit", IntervalScale.BUILT_IN)));
    assertThat(StoredCluster.of(cluster).decode(MapReduceOnly.ENGINES)).isEqualTo(cluster);
  }

  @Test
  void aSummaryComesBackAsItWasWritten() {
    RunSummary summary = MapReduceEngine.INSTANCE.summarize(RUN, "/h/1");
    assertThat(Codecs.RUN_SUMMARY.decode(Codecs.RUN_SUMMARY.encode(summary))).isEqualTo(summary);
  }

  @Test
  void numbersAreZigzagVarintsAndARepeatedTextIsOneByte() throws IOException {
    byte[] stored =
        new Codec<String>(
                "example",
                'Z',
                1,
                (out, text) -> out.number(-1).number(150).text(text).text(text),
                Decoder::text)
            .encode("ab");
    byte[] fields =
        new InflaterInputStream(new ByteArrayInputStream(stored, 2, stored.length - 2))
            .readAllBytes();

    assertThat(HexFormat.of().formatHex(fields)).isEqualTo("01" + "ac02" + "046162" + "01");
  }

  @Test
  void aNewerLayoutIsRefused() {
    byte[] bytes = MapReduceCodecs.RUN.encode(RUN);
    bytes[1] = (byte) 200;

    assertThatThrownBy(() -> MapReduceCodecs.RUN.decode(bytes))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("layout 200");
  }

  @Test
  void bytesThatAreCutShortOrChangedNeverPassAsAnotherRun() {
    byte[] whole = MapReduceCodecs.RUN.encode(RUN);
    for (int at = 2; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      assertThatThrownBy(() -> MapReduceCodecs.RUN.decode(cut))
          .isInstanceOf(BadInputException.class);

      byte[] changed = whole.clone();
      changed[at] ^= 0x10;
      try {
        // The bit may be padding.
        assertThat(MapReduceCodecs.RUN.decode(changed)).isEqualTo(RUN);
      } catch (BadInputException refused) {
        assertThat(refused).hasMessageContaining("damaged");
      }
    }
  }
}
