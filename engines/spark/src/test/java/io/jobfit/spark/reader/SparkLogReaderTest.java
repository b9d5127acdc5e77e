package io.jobfit.spark.reader;

import static io.jobfit.spark.testing.MadeUpLog.ID;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.testing.Fuzzer;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkRunCodec;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.testing.Logs;
import io.jobfit.spark.testing.MadeUpLog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, codecs and damage, on generated logs. */
class SparkLogReaderTest {
  private static final String FOLDER = "/logs/eventlog_v2_" + ID + "/";
  private static final byte[] EMPTY = {};

  private final MadeUpLog log = MadeUpLog.whole();
  private final SparkRun whole = log.run();
  private final Map<String, byte[]> files = new TreeMap<>();

  private static String part(int number) {
    return FOLDER + "events_" + number + "_" + ID;
  }

  /** Every verdict but a whole one, on a file itself or as a part. */
  private static List<String> problems(Map<String, LogContent> contents) {
    List<String> problems = new ArrayList<>();
    contents.forEach(
        (path, content) -> {
          problems.add(
              content.verdict()
                  + " "
                  + new SourceFile(path, 0, 0).name()
                  + ": "
                  + content.reason());
          content
              .jobs()
              .forEach(
                  job ->
                      job.companions()
                          .forEach(
                              part ->
                                  problems.add(
                                      part.verdict()
                                          + " "
                                          + part.file().name()
                                          + ": "
                                          + part.reason())));
        });
    return problems.stream()
        .filter(line -> !line.startsWith("WHOLE"))
        .map(line -> line.replace(ID, "ID"))
        .toList();
  }

  private SparkRun theRun() {
    List<SparkRun> runs = Logs.runs(Logs.read(files).values());
    assertThat(runs).hasSize(1);
    return runs.get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lzf", "snappy", "zstd", "gz"})
  void everyCodecIsToldByContentAndACutFileStillGivesItsRun(String codec) throws IOException {
    assertThat(Logs.only(Logs.read("renamed", Packed.with(codec, log.bytes())))).isEqualTo(whole);

    byte[] large =
        Packed.with(
            codec, MadeUpLog.started(Map.of()).job("count at A.scala:1", 2000).end().bytes());
    byte[] cut = Arrays.copyOf(large, large.length / 2);
    LogContent stopped = Logs.read(ID + "." + codec, cut);
    assertThat(stopped.verdict()).isEqualTo(FileVerdict.DAMAGED);
    assertThat(stopped.reason()).contains("cut short");
    assertThat(Logs.only(stopped).tasks()).isBetween(800, 1100);
    LogContent running = Logs.read(ID + "." + codec + ".inprogress", cut);
    assertThat(running.verdict()).isEqualTo(FileVerdict.WHOLE);
    assertThat(Logs.only(running).status()).isEqualTo(RunStatus.INCOMPLETE);
    assertThat(Logs.only(running).gbSeconds())
        .isPositive()
        .isEqualTo(Logs.only(stopped).gbSeconds());
  }

  @Test
  void aLogAsEditorsSaveItGivesTheSameRun() {
    String text = log.text();
    for (byte[] saved :
        List.of(
            ("\ufeff" + text).getBytes(UTF_8),
            text.replace("\n", "\r\n\r\n").getBytes(UTF_8),
            text.strip().replace("\":", "\": ").getBytes(UTF_8),
            text.getBytes(UTF_16),
            text.getBytes(UTF_16LE),
            ("\ufeff" + text).getBytes(UTF_16LE))) {
      LogContent content = Logs.read(ID, saved);
      assertThat(content.reason()).isEmpty();
      assertThat(Logs.only(content)).isEqualTo(whole);
    }
  }

  @Test
  void aBadLineIsNamedAndTheRestIsRead() {
    LogContent content =
        Logs.read(
            ID, log.text().replaceFirst("\"Index\":3,", "\"Index\":3,,hunter2").getBytes(UTF_8));
    assertThat(content.verdict()).isEqualTo(FileVerdict.DAMAGED);
    assertThat(content.reason()).isEqualTo("line 11 is not a valid event");
    assertThat(Logs.only(content).tasks()).isEqualTo(11);
    assertThat(Logs.only(content).gbSeconds()).isEqualTo(whole.gbSeconds());
    assertThat(Logs.only(content).canBeModelled()).isFalse();
  }

  @Test
  void eachKindOfFileGetsItsOwnVerdict() {
    files.put("/a/notes.txt", "SparkListener is a class".getBytes(UTF_8));
    files.put("/a/eventlog", "a diary".getBytes(UTF_8));
    files.put("/b/" + ID, EMPTY);
    files.put("/c/" + ID + ".inprogress", EMPTY);
    files.put("/d/" + ID, log.bytes(0, 9));
    files.put("/e/" + ID, log.bytes(3, log.size()));
    files.put("/f/twice", (log.text() + log.text()).getBytes(UTF_8));
    assertThat(problems(Logs.read(files)))
        .containsExactly(
            "UNRELATED eventlog: not a Spark event log",
            "UNRELATED notes.txt: not a Spark event log",
            "DAMAGED ID: empty",
            "DAMAGED ID: it stops before the application's end",
            "DAMAGED ID: it has no event for the application's start",
            "DAMAGED twice: a second application starts on line 29, and was not read");
    assertThat(Logs.runs(Logs.read(files).values()))
        .map(SparkRun::jobId, SparkRun::tasks)
        .containsExactly(tuple(ID, 2), tuple(ID, 12), tuple(ID, 12));
  }

  @Test
  void aFailureOfTheFileSystemIsNoDamage() throws IOException {
    byte[] packed = Packed.with("zstd", log.bytes());
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new AccessDeniedException("x");
          }

          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            return read();
          }
        };
    assertThat(
            problems(
                Logs.read(
                    List.of(ID),
                    path ->
                        new SequenceInputStream(
                            new ByteArrayInputStream(packed, 0, 300), failing))))
        .containsExactly("UNREADABLE ID: permission denied");
  }

  @Test
  void rolledPartsAreReadInOrderOfNumberAndEachOnce() throws IOException {
    for (int i = 0; i < 13; i++) {
      files.put(part(i + 1) + ".lz4", Packed.with("lz4", log.bytes(2 * i, 2 * i + 2)));
    }
    files.put(FOLDER + "appstatus_" + ID, EMPTY);
    files.put(part(5), log.bytes(8, 9));
    assertThat(theRun()).isEqualTo(whole);
    assertThat(problems(Logs.read(files)))
        .containsExactly(
            "UNRELATED events_5_ID: a duplicate: another file of its log covers the same part");
    assertThat(Logs.only(Logs.read("download.zip", Packed.zip(files)))).isEqualTo(whole);

    files.remove(part(5));
    files.remove(part(6) + ".lz4");
    assertThat(problems(Logs.read(files)))
        .containsExactly("DAMAGED events_7_ID.lz4: part 6 of its log is missing");
    assertThat(theRun().tasks()).isEqualTo(10);
  }

  @Test
  void onlyTheLastPartOfARunningLogMayBeCut() {
    files.put(FOLDER + "appstatus_" + ID + ".inprogress", EMPTY);
    files.put(part(1), log.bytes(0, 9));
    files.put(part(2), Arrays.copyOf(log.bytes(9, 12), 500));
    assertThat(problems(Logs.read(files))).isEmpty();
    assertThat(theRun().tasks()).isEqualTo(3);
    files.put(part(3), log.bytes(12, 13));
    assertThat(problems(Logs.read(files)))
        .containsExactly("DAMAGED events_2_ID: cut short within its last event");
  }

  @Test
  void compactionLosesNothingThatWasStored() {
    files.put(part(1), log.bytes(0, 17));
    SparkRun stored = theRun();
    files.put(part(1) + ".compact", log.bytes(0, 5));
    files.put(part(2), log.bytes(17, log.size()));
    assertThat(theRun()).isEqualTo(whole);

    files.remove(part(1));
    SparkRun compacted = theRun();
    assertThat(problems(Logs.read(files))).isEmpty();
    assertThat(compacted.tasks()).isEqualTo(4);
    assertThat(compacted.canBeModelled()).isFalse();
    SparkLogReader reader = new SparkLogReader();
    assertThat(reader.completeness().compare(compacted, stored)).isPositive();
    SparkRun merged = reader.merge(stored, compacted);
    assertThat(merged.dag()).isEqualTo(whole.dag());
    assertThat(merged.family()).isEqualTo(whole.family());
    assertThat(reader.merge(merged, compacted)).isEqualTo(merged);
  }

  @Test
  void databricksPartsAreReadByDateWithTheOpenOneLast() throws IOException {
    files.put("/db/eventlog", log.bytes(20, log.size()));
    files.put("/db/eventlog-2024-01-31--23-00.gz", Packed.with("gz", log.bytes(0, 10)));
    files.put("/db/eventlog-2024-02-01--00-00.gz", Packed.with("gz", log.bytes(10, 20)));
    assertThat(theRun()).isEqualTo(whole);
    assertThat(problems(Logs.read(files))).isEmpty();
  }

  @Test
  void aZipGivesEachAttemptAndNamesItsDamagedFile() throws IOException {
    for (int attempt = 1; attempt <= 2; attempt++) {
      String text =
          log.text().replace("\"User\"", "\"App Attempt ID\":\"" + attempt + "\",\"User\"");
      files.put(
          ID + "_" + attempt,
          text.substring(0, attempt == 1 ? 3000 : text.length()).getBytes(UTF_8));
    }
    byte[] zip = Packed.zip(files);
    LogContent content = Logs.read("eventLogs.zip", zip);
    assertThat(Logs.runs(List.of(content)))
        .map(SparkRun::jobId, SparkRun::status)
        .containsExactly(
            tuple(ID + "_1", RunStatus.INCOMPLETE), tuple(ID + "_2", RunStatus.SUCCEEDED));
    assertThat(content.reason()).isEqualTo(ID + "_1: cut short within its last event");
    assertThat(Logs.read("eventLogs.zip", Arrays.copyOf(zip, zip.length * 3 / 4)).reason())
        .isEqualTo("the zip is cut short or corrupt");
    assertThat(Logs.read("a.jar", Packed.zip(Map.of("A.class", new byte[99]))).verdict())
        .isEqualTo(FileVerdict.UNRELATED);
  }

  @Test
  void eventsOfManyMegabytesAreReadOrPassedOver() {
    String filler = "x ".repeat(4 << 20);
    LogContent content =
        Logs.read(
            ID,
            MadeUpLog.started(Map.of())
                .event("com.vendor.Event", "'text':'" + filler + "'")
                .query(
                    "[a#1]",
                    "SortMergeJoin",
                    filler + "rand(7)",
                    Map.of("spark.sql.shuffle.partitions", "8"))
                .job("count at A.scala:1", 8)
                .end()
                .bytes());
    assertThat(content.reason()).isEmpty();
    assertThat(Logs.only(content).traits()).containsExactly(Trait.SQL, Trait.RANDOM);
    assertThat(Logs.only(content).tasks()).isEqualTo(8);
  }

  @Test
  void noDamageEscapesAsAnExceptionOrAnImpossibleRun() throws IOException {
    byte[] plain =
        MadeUpLog.started(Map.of("spark.executor.cores", "2"))
            .query("[a#1]", "SortMergeJoin", "first(a)", Map.of())
            .job("count at A.scala:1", 5)
            .executorRemoved("1", "worker lost")
            .failedJob("save at A.scala:2", "java.io.IOException", "no")
            .end()
            .bytes();
    List<byte[]> sound = new ArrayList<>(Collections.nCopies(6, plain));
    for (String codec : List.of("lz4", "lzf", "snappy", "zstd", "gz")) {
      sound.add(Packed.with(codec, plain));
    }
    sound.add(Packed.zip(Map.of(ID, plain)));
    Random random = new Random(18);
    Set<FileVerdict> seen = EnumSet.noneOf(FileVerdict.class);
    for (int i = 0; i < 3000; i++) {
      LogContent content = Logs.read(ID, Fuzzer.damaged(sound.get(i % sound.size()), random));
      seen.add(content.verdict());
      assertThat(content.verdict())
          .as("case %d: %s", i, content.reason())
          .isNotEqualTo(FileVerdict.UNREADABLE);
      for (SparkRun run : Logs.runs(List.of(content))) {
        assertThat(SparkRunCodec.RUN.decode(SparkRunCodec.RUN.encode(run)))
            .as("case %d", i)
            .isEqualTo(run);
        assertThat(run.dag().executors())
            .allMatch(one -> 0 <= one.startMs() && one.startMs() <= one.endMs() && one.slots() > 0);
        assertThat(run.dag().stages())
            .allMatch(
                stage ->
                    stage.submitMs() <= stage.finishMs()
                        && stage.tasks().stream()
                            .allMatch(
                                task ->
                                    task.executor() < run.dag().executors().size()
                                        && task.launchMs() >= 0));
      }
    }
    assertThat(seen).contains(FileVerdict.WHOLE, FileVerdict.DAMAGED);
  }
}
