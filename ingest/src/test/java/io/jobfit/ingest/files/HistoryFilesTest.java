package io.jobfit.ingest.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.files.Problem;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.reader.MapReduceLogReader;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.mapreduce.testing.Recorded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFilesTest {
  private final byte[] history = Files.readAllBytes(Recorded.history("Avro-Binary"));
  private final Path conf = Recorded.confOf(Recorded.history("Avro-Binary"));
  private final String confName = conf.getFileName().toString();
  @TempDir Path folder;

  HistoryFilesTest() throws IOException {}

  private Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  private Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  private static String setting(String key, String value) {
    return "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
        .formatted(key, value);
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static HistoryFiles.Result read(Path... paths) {
    return HistoryFiles.read(
        Arrays.stream(paths).map(Path::toString).toList(), "c", MapReduceOnly.ENGINES);
  }

  @Test
  void contentDecidesWhateverTheNameSays() throws IOException {
    Path file = write("job_1_1-a+b%2Fc%5D [x]-FAILED.txt", gzip(history));
    write(confName + ".gz", gzip(Files.readAllBytes(conf)));
    assertThat(MapReduceEngine.runsAmong(read(folder).runs()))
        .isEqualTo(MapReduceEngine.runsAmong(read(Recorded.history("Avro-Binary"), conf).runs()));
    assertThat(
            MapReduceEngine.runsAmong(
                HistoryFiles.read(List.of(file.toUri().toString()), "c", MapReduceOnly.ENGINES)
                    .runs()))
        .hasSize(1);
  }

  @Test
  void theConfigurationNamesTheQueueWhenTheHistoryDoesNot() throws IOException {
    write("old", "Meta VERSION=\"1\" .\nJob JOBID=\"job_1_1\" JOBNAME=\"a\" USER=\"u\" .\n");
    write("job_1_1_conf.xml", setting("mapred.job.queue.name", "billing"));
    assertThat(MapReduceEngine.runsAmong(read(folder).runs()))
        .map(Run::queue)
        .containsExactly("billing");
  }

  @Test
  void oddNamesAreReadAndNamedAsTheyAre() throws IOException {
    for (String name : List.of("a:b/c:d", "[x]*{y,z}?/h", "100%/a%2Fb #1", " a\\b /h ")) {
      Path file = write(name, history);
      Path broken = Files.createSymbolicLink(file.resolveSibling("x:y"), folder.resolve("gone"));

      assertThat(read(file).runs()).as(name).hasSize(1);
      HistoryFiles.Result result = read(file.getParent());
      assertThat(result.runs()).as(name).hasSize(1);
      assertThat(result.problems())
          .containsExactly(new Problem(broken.toString(), "no such file or folder"));
    }
  }

  @Test
  void onlyInspectLooksBesideAFile() throws IOException {
    Path file = write("h", history);
    write(confName, Files.readAllBytes(conf));
    assertThat(MapReduceEngine.runsAmong(read(file).runs()).get(0).conf()).isNull();
    assertThat(
            MapReduceEngine.runsAmong(
                    HistoryFiles.inspect(List.of(file.toString()), "c", MapReduceOnly.ENGINES)
                        .runs())
                .get(0)
                .conf())
        .isNotNull();
  }

  @Test
  void nearestConfIsTaken() throws IOException {
    write("b/deep/h", history);
    write("a/" + confName, setting("io.sort.mb", "1"));
    write("b/" + confName, setting("io.sort.mb", "2"));
    assertThat(MapReduceEngine.runsAmong(read(folder).runs()).get(0).conf().text("io.sort.mb"))
        .isEqualTo("2");
  }

  @Test
  void damagedConfCostsTheRunOnlyItsConf() throws IOException {
    write("h", history);
    Path bad = write(confName, "<configuration><property><name>a</name><value>&hunter2;");
    HistoryFiles.Result result = read(folder);
    assertThat(MapReduceEngine.runsAmong(result.runs()).get(0).status())
        .isEqualTo(RunStatus.SUCCEEDED);
    assertThat(result.problems()).map(Problem::path).containsExactly(bad.toString());
    assertThatThrownBy(
            () ->
                MapReduceLogReader.readConf(
                    bad.toString(), path -> Files.newInputStream(Path.of(path))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(confName, "not well-formed")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void purposeComesFromTheStamp() throws IOException {
    write("h", history);
    write(confName, setting("jobfit.purpose", "sample"));
    assertThat(MapReduceEngine.runsAmong(read(folder).runs()).get(0).purpose())
        .isEqualTo(RunPurpose.SAMPLE);
  }

  @Test
  void ofTwoFilesForOneJobTheMoreCompleteWins() throws IOException {
    Path half = write("done/h", Arrays.copyOf(history, history.length - 100));
    Path whole = write("done_intermediate/h", history);
    HistoryFiles.Result result = read(folder);
    assertThat(MapReduceEngine.runsAmong(result.runs()))
        .map(Run::status)
        .containsExactly(RunStatus.SUCCEEDED);
    assertThat(result.problems())
        .allMatch(problem -> problem.path().equals(half.toString()))
        .anyMatch(problem -> problem.reason().contains(whole.toString()));
  }

  @Test
  void eachOtherFileIsNamedForWhatItIs() throws IOException {
    write("a.jhist_tmp", history);
    write("b.summary", "jobId=job_1_1");
    write(".c.crc", "crc");
    write("notes.txt", "Job history of last week\n");
    write("d", "{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"3.5.1\"}\n");
    write("e", "{\"entity\":\"tez_application_1_1\",\"entitytype\":\"TEZ_APPLICATION\"}\n");
    write("f.jhist", "");
    HistoryFiles.Result result = read(folder);
    assertThat(MapReduceEngine.runsAmong(result.runs())).isEmpty();
    assertThat(result.skipped()).hasSize(4);
    assertThat(result.problems())
        .map(Problem::reason)
        .containsExactly(
            "a Spark event log, not MapReduce job history",
            "a Tez log, not MapReduce job history",
            "empty");
  }

  @Test
  void damagedGzipNeverPassesAsWhole() throws IOException {
    byte[] packed = gzip(history);
    for (int length = 0; length < packed.length; length += length < packed.length - 50 ? 41 : 1) {
      assertThat(read(write("h.jhist", Arrays.copyOf(packed, length))).problems()).hasSize(1);
    }
    packed[packed.length - 6] ^= 1;
    assertThat(MapReduceEngine.runsAmong(read(write("h.jhist", packed)).runs())).isEmpty();
  }

  @Test
  void gzipThatSwellsWithoutEndIsRefused() throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("h")))) {
      out.write("Avro-Json\n{}\n".getBytes(UTF_8));
      byte[] line = new byte[1 << 20];
      Arrays.fill(line, (byte) ' ');
      line[0] = '\n';
      for (int i = 0; i < 80; i++) {
        out.write(line);
      }
    }
    assertThat(read(folder).problems()).singleElement().asString().contains("500 to 1");
  }

  @Test
  void linkThatLoopsIsNotFollowed() throws IOException {
    write("a/h", history);
    Files.createSymbolicLink(folder.resolve("a/up"), folder);
    assertThat(read(folder).problems()).isEmpty();
    assertThat(MapReduceEngine.runsAmong(read(folder).runs())).hasSize(1);
  }

  @Test
  void missingPathIsBadInput() {
    assertThatThrownBy(() -> read(folder.resolve("nope")))
        .isInstanceOf(BadInputException.class)
        .hasMessageEndingWith("nope: no such file or folder");
  }
}
