package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starfish's profile XML, imitated from a description of the format, beside real history. */
class ProfileFilesTest {
  private static final Path HISTORY = Invocation.ROOT.resolve("test-resources/history/2026");
  static final String RECORDED = "job_1798189613996_0001";

  @TempDir Path folder;

  static Path profileOf(String jobId, Path folder) throws IOException {
    return Files.writeString(
        folder.resolve(jobId + ".xml"),
        "<job_profile id='"
            + jobId
            + "'><cost_factor key='MAP_CPU_COST' value='4321.5'/></job_profile>");
  }

  static JsonNode profile(String job, Object... where) throws IOException {
    Object[] args = {"profile", "--format", "json", "--job", job};
    return Invocation.of(Stream.of(args, where).flatMap(Arrays::stream).toArray()).json();
  }

  @Test
  void aProfileThatIsWrittenAsXmlIsShownAgainWithoutItsHistory() throws IOException {
    String xml = Invocation.of("profile", "--job", RECORDED, "--from", HISTORY, "--xml").out();
    JsonNode again = profile(RECORDED, "--from", Files.writeString(folder.resolve("p"), xml));

    JsonNode first = profile(RECORDED, "--from", HISTORY);
    assertThat(again.get("maps")).isEqualTo(first.get("maps"));
    assertThat(again.get("reduce")).isEqualTo(first.get("reduce"));
  }

  @Test
  void aQuestionThatNeedsHistorySaysWhichProfilesThereAre() throws IOException {
    Invocation.of("whatif", "--job", "job_1_1", "--from", profileOf("job_1_1", folder))
        .assertRefused(1, "only profiles", "--job job_1_1");
  }
}
