package io.jobfit.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordedSampleTest {
  private static final Path SAMPLE = Path.of(System.getProperty("jobfit.root"), "test-resources");
  private static final Pattern LOCAL_PATH =
      Pattern.compile("/root\\b|/home/|\\.m2\\b|jobfit-testbed|/target/");

  @Test
  void recordedRunsHoldNoPathOfTheRecordingMachine() throws IOException {
    List<Path> files = filesEndingIn(".jhist", "_conf.xml");

    assertThat(files).isNotEmpty().noneMatch(file -> LOCAL_PATH.matcher(text(file)).find());
  }

  @Test
  void sampleHasBothHistoryFormats() throws IOException {
    assertThat(filesEndingIn(".jhist"))
        .map(file -> text(file).lines().findFirst().orElseThrow())
        .containsOnly("Avro-Binary", "Avro-Json");
  }

  private static List<Path> filesEndingIn(String... endings) throws IOException {
    try (Stream<Path> files =
        Stream.concat(
            Files.walk(SAMPLE.resolve("history")), Files.walk(SAMPLE.resolve("mended")))) {
      return files.filter(file -> Stream.of(endings).anyMatch(file.toString()::endsWith)).toList();
    }
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
