package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
  private static final Path HISTORY = Invocation.ROOT.resolve("test-resources/history/2026");

  @TempDir Path folder;

  @Test
  void jsonAgreesWithEverySample() throws IOException {
    Path data = RealData.shared("");
    JsonNode json =
        Invocation.of("inspect", data.resolve("history-samples"), "--format", "json").json();
    List<String> rows = new ArrayList<>();
    for (JsonNode run : json.get("runs")) {
      rows.add(
          Stream.of(
                  "job_id status maps reduces launch_ms finish_ms counters/MAP_INPUT_RECORDS"
                      .split(" "))
              .map(field -> run.at("/" + field).asText(""))
              .collect(Collectors.joining(",")));
    }
    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(data.resolve("history-samples-expected.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", 2)[1])
                .toList());
    assertThat(json.at("/problems/0/path").asText()).contains("job_1410289045532_259974");
  }

  @Test
  void tableAndCsvHaveARowForEachHistory() throws IOException {
    long histories;
    try (Stream<Path> files = Files.walk(HISTORY)) {
      histories = files.filter(file -> file.toString().endsWith(".jhist")).count();
    }
    for (String format : List.of("table", "csv")) {
      Invocation run = Invocation.of("inspect", HISTORY, "--strict", "--format", format);
      assertThat(run.code()).isZero();
      assertThat(run.out().lines().filter(line -> line.matches("job_\\d.*")).count())
          .isEqualTo(histories);
    }
  }

  @Test
  void problemIsNamedAndFailsOnlyWhenStrictOrAlone() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.jhist"), "rubbish");
    Invocation lenient = Invocation.of("inspect", HISTORY, folder);
    assertThat(lenient.code()).isZero();
    assertThat(lenient.err()).contains(bad + ": not a job history");
    assertThat(Invocation.of("inspect", HISTORY, folder, "--strict").code()).isEqualTo(1);
    assertThat(Invocation.of("inspect", folder).code()).isEqualTo(1);
  }

  @Test
  void missingOrEmptyPathIsRefused() {
    Invocation.of("inspect", folder.resolve("nope")).assertRefused(1, "nope", "no such file");
    Invocation.of("inspect", folder).assertRefused(1, "No job history");
    Invocation.of("inspect").assertRefused(2, "PATH");
  }

  @Test
  void localFilesLoadNoSparkOrHBase() throws Exception {
    Path log = folder.resolve("classes");
    Invocation run =
        Invocation.inNewJvm(List.of("-Xlog:class+load:file=" + log), "inspect", HISTORY);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.contains("BinaryEvents"))
        .noneMatch(line -> line.matches(".* org\\.apache\\.(hadoop\\.hbase|spark)\\..*"));
  }
}
