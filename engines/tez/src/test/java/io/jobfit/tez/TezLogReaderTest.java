package io.jobfit.tez;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.FamilyKey;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.RunStatus;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezRunCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TezLogReaderTest {
  @Test
  void oneRunGivesTheSameFromEachKindOfHistory() throws IOException {
    List<TezRun> text = Histories.runs(Histories.recorded("text"));

    assertThat(text).hasSize(6).allMatch(TezRun::canBeBaseline);
    for (String form : List.of("text", "protobuf", "timeline")) {
      assertThat(Histories.problems(Histories.recorded(form))).isEmpty();
      List<TezRun> runs = Histories.runs(Histories.recorded(form));
      assertThat(runs.subList(0, 4)).as(form).isEqualTo(text.subList(0, 4));
      // The protobuf history ends with its last DAG, before the containers do.
      assertThat(runs)
          .as(form)
          .usingRecursiveComparison()
          .ignoringFields(form.equals("protobuf") ? "sessionMbMs" : "none")
          .isEqualTo(text);
    }
  }

  @Test
  void aQueryIsOneFamilyWhateverItsLiteralsAndKeepsNoneOfItsText() throws IOException {
    List<TezRun> runs = Histories.runs(Histories.recorded("protobuf"));

    assertThat(Stream.of(0, 2, 5).map(i -> runs.get(i).family()).distinct())
        .hasSize(1)
        .doesNotContain(runs.get(1).family());
    assertThat(runs.get(0).name()).isEqualTo("Hive query of sales, shops");
    assertThat(
            runs.stream()
                .flatMap(run -> TezRunCodec.RUN.texts(TezRunCodec.RUN.encode(run)).stream()))
        .noneMatch(text -> text.matches("(?is).*(planted|select|cents).*"));
  }

  @Test
  void aQueryHasTheHashThatItHasOnMapReduce() {
    String script =
        FamilyKey.of("ada", "q (Stage-1)", Map.of("hive.query.string", MadeUpSession.QUERY)::get)
            .script();

    assertThat(new MadeUpSession(Map.of()).dag().runs().get(0).family())
        .isEqualTo("tez-" + Objects.requireNonNull(script).substring("hive-".length()));
  }

  @Test
  void aQuerysOwnSettingsWinOverItsSessionsWhereItsPlanShowsThem() throws IOException {
    List<TezRun> runs = Histories.runs(Histories.recorded("text"));

    assertThat(runs)
        .extracting(run -> run.submission().containerMb())
        .containsExactly(1024, 768, 768, 768, 768, 1024);
    assertThat(runs)
        .extracting(run -> run.submission().reuses())
        .containsExactly(true, true, true, true, true, false);
  }

  @Test
  void theMasterAndIdleContainersAreChargedOnce() {
    List<TezRun> runs =
        new MadeUpSession(
                Map.of("hive.tez.container.size", "2048", "tez.am.resource.memory.mb", "1024"))
            .idle(5)
            .dag()
            .idle(20)
            .dag()
            .idle(7)
            .runs();

    // 3 GB throughout, and each DAG takes 50 s.
    assertThat(runs).extracting(TezRun::gbSeconds).containsExactly(150.0, 150.0);
    assertThat(runs)
        .extracting(run -> TezEngine.INSTANCE.summarize(run, "/h").gbSeconds())
        .containsExactly(3.0 * (5 + 50 + 20), 3.0 * (50 + 7));
  }

  @Test
  void aContainerWhoseEndIsNotLoggedIsReleasedAfterItsIdleTimeout() {
    String text =
        new String(
            new MadeUpSession(Map.of("hive.tez.container.size", "2048")).dag().idle(1000).end(),
            UTF_8);
    byte[] withoutItsEnd =
        text.replaceFirst("(?s)(.*)tez_container_1", "$1tez_container_2").getBytes(UTF_8);

    // The master's 1 GB for 1,000 s, and the container's 2 GB for 7.5 s.
    assertThat(Histories.runs(Map.of(MadeUpSession.FILE, withoutItsEnd)).get(0).chargedGbSeconds())
        .isEqualTo(150 + 1000 + 15.0);
  }

  @Test
  void aDagIsChargedNoMoreOnceAnEarlierOnesFileIsGone() throws IOException {
    Map<String, byte[]> files = Histories.recorded("protobuf");
    List<TezRun> all = Histories.runs(files);
    TezRun third = all.get(2);
    files.keySet().removeIf(path -> path.endsWith(all.get(0).jobId() + "_1"));

    assertThat(Histories.runs(files))
        .hasSize(5)
        .filteredOn(run -> run.jobId().equals(third.jobId()))
        .singleElement()
        .satisfies(
            run ->
                assertThat(run.chargedGbSeconds())
                    .isPositive()
                    .isLessThanOrEqualTo(third.chargedGbSeconds()));
  }

  @Test
  void aDagWithoutItsSessionsFileHasItsTasksAndNoCost() throws IOException {
    Map<String, byte[]> files = Histories.recorded("protobuf");
    List<Integer> tasks = Histories.runs(files).stream().map(TezRun::tasks).toList();
    files.keySet().removeIf(path -> path.contains("app_data"));

    assertThat(Histories.runs(files))
        .allMatch(run -> !run.hasConf() && run.chargedGbSeconds() == null)
        .extracting(TezRun::tasks)
        .isEqualTo(tasks);
  }

  @ParameterizedTest
  @CsvSource({
    "text, history.txt.appattempt_%s_000001, line",
    "protobuf, dag_%s_5_1, record",
    "timeline, entitylog.*dag_%s_5, line"
  })
  void aFileThatIsCutShortIsNamedAndItsEarlierDagsStay(String form, String name, String unit)
      throws IOException {
    Map<String, byte[]> files = Histories.recorded(form);
    String session = session(Histories.runs(files).get(0));
    files.replaceAll(
        (path, bytes) ->
            path.matches(".*/" + name.formatted(session))
                ? Arrays.copyOf(bytes, bytes.length - 15_001 / (form.equals("protobuf") ? 4 : 1))
                : bytes);

    assertThat(Histories.problems(files))
        .singleElement()
        .asString()
        .matches("cut short in " + unit + " \\d+, or still being written");
    assertThat(Histories.runs(files))
        .extracting(TezRun::canBeBaseline)
        .containsExactly(true, true, true, true, false, true);
  }

  private static String session(TezRun run) {
    return run.jobId().replaceAll("^dag_|_\\d+$", "");
  }

  @Test
  void aFileAsPeopleSaveItGivesTheSameRun() throws IOException {
    byte[] plain = new MadeUpSession(Map.of()).dag().end();
    String text = new String(plain, UTF_8);
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzip)) {
      out.write(plain);
    }

    for (byte[] saved :
        List.of(
            ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_8),
            text.getBytes(UTF_16),
            gzip.toByteArray())) {
      assertThat(Histories.problems(Map.of("saved.txt", saved))).isEmpty();
      assertThat(Histories.runs(Map.of("saved.txt", saved)))
          .hasSize(1)
          .isEqualTo(Histories.runs(Map.of(MadeUpSession.FILE, plain)));
    }
  }

  @Test
  void hivesOwnLogOfQueriesIsUnrelated() {
    byte[] head =
        "SEQ org.apache.tez.dag.history.logging.proto.ProtoMessageWritable".getBytes(UTF_8);

    assertThat(Histories.read(Map.of("query_data/date=2026-01-01/hive_1_1", head)))
        .extracting(LogContent::verdict)
        .containsExactly(FileVerdict.UNRELATED);
  }

  @Test
  void otherFilesAreUnrelatedUnlessTheyAreNamedAsTezNamesItsOwn() {
    byte[] other = "{\"entity\":\"job_1_1\",\"entitytype\":\"MAPREDUCE_JOB\"}".getBytes(UTF_8);

    assertThat(
            Histories.read(
                Map.of("notes.json", other, "summarylog-appattempt_1_0001_000001", other)))
        .allMatch(content -> content.verdict() == FileVerdict.UNRELATED);
    assertThat(Histories.problems(Map.of(MadeUpSession.FILE, "hello".getBytes(UTF_8))))
        .containsExactly("not Tez's history in any known format");
  }

  @Test
  void realSessionsOfTez07AreReadAndTheTwoThatAreCutShortAreNamed() throws IOException {
    Map<String, byte[]> files = Histories.tpcds("");
    List<TezRun> runs = Histories.runs(files);

    assertThat(Histories.problems(files))
        .hasSize(2)
        .allMatch(why -> why.startsWith("cut short in line"));
    assertThat(runs).filteredOn(run -> run.status() == RunStatus.INCOMPLETE).hasSize(2);
    assertThat(
            runs.stream()
                .filter(TezRun::canBeBaseline)
                .collect(
                    Collectors.groupingBy(TezRun::family, Collectors.summingInt(TezRun::tasks)))
                .values())
        .containsExactlyInAnyOrder(12 * 55, 12 * 97);
    // The DAG's own timeTaken.
    assertThat(runs)
        .filteredOn(run -> run.jobId().equals("dag_1475401111718_0102_1"))
        .extracting(TezRun::seconds)
        .containsExactly(61.045);
    assertThat(
            runs.stream()
                .flatMap(run -> TezRunCodec.RUN.texts(TezRunCodec.RUN.encode(run)).stream()))
        .noneMatch(text -> text.contains("PLANTED"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "protobuf", "timeline"})
  void noDamageBreaksTheReaderOrWhatFollowsIt(String form) throws IOException {
    Map<String, byte[]> whole = Histories.recorded(form);
    String session = session(Histories.runs(whole).get(5));
    whole.keySet().removeIf(path -> !path.contains(session));
    List<String> paths = List.copyOf(whole.keySet());
    Random random = new Random(Long.getLong("jobfit.seed", 1));
    int noticed = 0;
    for (int round = 0; round < Integer.getInteger("jobfit.fuzz.rounds", 60); round++) {
      Map<String, byte[]> files = new TreeMap<>(whole);
      files.computeIfPresent(
          paths.get(random.nextInt(paths.size())), (path, bytes) -> damaged(bytes, random));
      List<String> problems = Histories.problems(files);
      noticed += problems.size();
      assertThat(problems)
          .noneMatch(
              why -> why.isBlank() || why.contains("PLANTED") || why.startsWith("cannot be read"));
      for (TezRun run : Histories.runs(files)) {
        assertThat(TezRunCodec.RUN.decode(TezRunCodec.RUN.encode(run))).isEqualTo(run);
        TezEngine.INSTANCE
            .modeler(Histories.cluster(List.of(run)))
            .diagnose(run, run, List.of(run), null, Policy.DEFAULT);
        if (run.canBeBaseline()) {
          assertThat(
                  Histories.whatIf(run, Map.of("tez.am.container.reuse.enabled", "true"))
                      .predict()
                      .estimate()
                      .seconds())
              .isFinite();
        }
      }
    }
    assertThat(noticed).isPositive();
  }

  /** Cut, with bytes changed, with digits changed, or without a piece. */
  private static byte[] damaged(byte[] whole, Random random) {
    if (whole.length == 0) {
      return whole;
    }
    byte[] bytes = whole.clone();
    int at = random.nextInt(bytes.length);
    switch (random.nextInt(4)) {
      case 0 -> bytes = Arrays.copyOf(bytes, at);
      case 1 -> bytes[at] = (byte) random.nextInt();
      case 2 -> {
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] =
              Character.isDigit(bytes[i]) && random.nextInt(200) == 0
                  ? (byte) ('1' + random.nextInt(9))
                  : bytes[i];
        }
      }
      default -> {
        int gap = random.nextInt(Math.min(20_000, bytes.length - at));
        System.arraycopy(whole, at + gap, bytes, at, bytes.length - at - gap);
        bytes = Arrays.copyOf(bytes, bytes.length - gap);
      }
    }
    return bytes;
  }
}
