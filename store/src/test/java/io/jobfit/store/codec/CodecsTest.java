package io.jobfit.store.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.contract.Probe;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.ContainerSizes;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.code.FlowGraph;
import io.jobfit.core.code.JarCode;
import io.jobfit.core.code.UserFunction;
import io.jobfit.core.features.Category;
import io.jobfit.core.features.Features;
import io.jobfit.core.features.Half;
import io.jobfit.core.findings.Bar;
import io.jobfit.core.findings.Checkup;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.learn.CostRanges;
import io.jobfit.core.learn.FeatureChoice;
import io.jobfit.core.learn.Forest;
import io.jobfit.core.learn.Linear;
import io.jobfit.core.learn.ModelTree;
import io.jobfit.core.learn.RelativeModel;
import io.jobfit.core.learn.TrainedModel;
import io.jobfit.core.match.Match;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.profile.CostFactor;
import io.jobfit.core.profile.Statistic;
import io.jobfit.core.run.Run;
import io.jobfit.core.run.Trace;
import io.jobfit.core.settings.Side;
import io.jobfit.core.whatif.Breakdown;
import io.jobfit.store.row.Extent;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import io.jobfit.store.testing.Examples;
import io.jobfit.store.testing.ResultExamples;
import java.io.ByteArrayOutputStream;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
  private static final Run RUN =
      Examples.run("c", "job_1", Examples.lineage("f", "s"), Run.Status.FAILED, 1_700_000_000_000L);

  private static final UserFunction FUNCTION =
      new UserFunction("M", Side.MAP, FlowGraph.parse("loop>0,1 exit"), "K", "V", "");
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
    ClusterEvidence evidence =
        new ClusterEvidence(
            Map.of(
                "week",
                new ClusterEvidence.Period(
                    Set.of("n1", "n2"), 3, 2, 4096, ContainerSizes.UNKNOWN, Map.of())),
            Set.of("Snappy"),
            1L << 40,
            Long.MAX_VALUE,
            Map.of(CostFactor.SORT_CPU_COST, new ClusterEvidence.CostSum(5, -77)));
    return List.of(
        new Case<>("run", Codecs.RUN, RUN),
        new Case<>(
            "traced",
            Codecs.RUN,
            RUN.withAttempts(
                List.of(
                    RUN.attempts()
                        .get(0)
                        .withTrace(new Trace("1f", Map.of(Probe.SORT_NANOS, 1L << 40), 9))))),
        new Case<>("head", Codecs.RUN_HEAD, new StoredRun(RUN, "/h/1").head()),
        new Case<>("profile", Codecs.PROFILE, Examples.profile("c", "job_1", "f")),
        new Case<>(
            "advice",
            Codecs.RECOMMENDATION,
            Examples.advice("c", "s", "v1", 900, new Recommendation.Change("k", "1", "2", "why"))),
        new Case<>("backtest", Codecs.BACKTEST, ResultExamples.BACKTEST),
        new Case<>("site", Codecs.SITE_ADVICE, ResultExamples.SITE_ADVICE),
        new Case<>("exception", Codecs.EXEMPTION, ResultExamples.EXEMPTION),
        new Case<>("grid", Codecs.GRID, ResultExamples.GRID),
        new Case<>(
            "jar",
            Codecs.JAR,
            new JarCode(
                "h",
                "/a.jar",
                5,
                List.of(FUNCTION, UserFunction.unread("R", Side.REDUCE, "why")),
                List.of("cut"))),
        new Case<>("function", Codecs.FUNCTION, FUNCTION),
        new Case<>(
            "features",
            Codecs.FEATURES,
            new Features(
                IDENTITY,
                2,
                1e9,
                "ab cd",
                new Half(
                    Map.of(Category.MAPPER, "M"),
                    FUNCTION.graph(),
                    Map.of(Statistic.MAP_SIZE_SEL, 0.5),
                    Map.of(CostFactor.MAP_CPU_COST, 7.0)),
                Half.EMPTY)),
        new Case<>(
            "match",
            Codecs.MATCH,
            new Match(
                "default",
                IDENTITY,
                true,
                new Match.Pick(IDENTITY, Match.Kinship.SAME, 0.9),
                null,
                List.of(new Match.Stage(Side.MAP, "graph", 3, "why")))),
        new Case<>(
            "trees",
            Codecs.MODEL,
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
                            new Forest.Node(3, 0.5, 1, 2),
                            Forest.Node.leaf(1),
                            Forest.Node.leaf(-2)))))),
        new Case<>(
            "choice",
            Codecs.MODEL,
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
            Codecs.MODEL,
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
                        List.of(new CostRanges.Range(CostFactor.SORT_CPU_COST, 1, 2, 3))),
                    1.5,
                    0.1,
                    Map.of("m5", 0.5)))),
        new Case<>("sizing", Codecs.SIZING, ResultExamples.SIZING),
        new Case<>(
            "outcome",
            Codecs.OUTCOME,
            new Outcome(
                "c",
                "s",
                "v1",
                Outcome.State.CONFIRMED,
                "why",
                3,
                1,
                new Outcome.Realised(100, 60, 0.1, 900, 300))),
        new Case<>(
            "checkup",
            Codecs.CHECKUP,
            new Checkup(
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
                        Finding.Kind.SPILLS,
                        Side.MAP,
                        Finding.Mend.SETTING,
                        3.0,
                        null,
                        "what",
                        "how")),
                List.of(new Breakdown.Part("map", "read", 2, 0.5)),
                List.of(new Bar(true, Side.REDUCE, 1, 2, 3)))),
        new Case<>("spec", Codecs.CLUSTER_SPEC, spec),
        new Case<>("evidence", Codecs.CLUSTER_EVIDENCE, evidence),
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
                Map.of("c", new Site(spec, evidence)))),
        new Case<>("index", Codecs.INDEX, Map.of("job_1", List.of(new Extent(1, 1L << 33, 7)))),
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

    assertThat(example.codec().decode(bytes)).isEqualTo(example.value());
  }

  @Test
  void numbersAreZigzagVarintsAndARepeatedTextIsOneByte() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new Encoder(bytes).number(-1).number(150).text("ab").text("ab");

    assertThat(HexFormat.of().formatHex(bytes.toByteArray()))
        .isEqualTo("01" + "ac02" + "046162" + "01");
  }

  @Test
  void aNewerLayoutIsRefused() {
    byte[] bytes = Codecs.RUN.encode(RUN);
    bytes[1] = (byte) 200;

    assertThatThrownBy(() -> Codecs.RUN.decode(bytes))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("layout 200");
  }

  @Test
  void bytesThatAreCutShortOrChangedNeverPassAsAnotherRun() {
    byte[] whole = Codecs.RUN.encode(RUN);
    for (int at = 2; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      assertThatThrownBy(() -> Codecs.RUN.decode(cut)).isInstanceOf(BadInputException.class);

      byte[] changed = whole.clone();
      changed[at] ^= 0x10;
      try {
        // The bit may be padding.
        assertThat(Codecs.RUN.decode(changed)).isEqualTo(RUN);
      } catch (BadInputException refused) {
        assertThat(refused).hasMessageContaining("damaged");
      }
    }
  }
}
