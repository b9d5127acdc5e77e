package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starfish's profile XML, imitated from a description of the format, beside real history. */
class ProfileFilesTest {
  private static final Path HISTORY = Invocation.ROOT.resolve("test-resources/history");
  private static final String RECORDED = "job_1798189613996_0001";
  private static final String COST = "/maps/0/cost_factors/MAP_CPU_COST/value";

  @TempDir Path folder;

  private Path profileOf(String jobId) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("in")).resolve(jobId + ".xml"),
        "<job_profile id='"
            + jobId
            + "'><cost_factor key='MAP_CPU_COST' value='4321.5'/></job_profile>");
  }

  private static JsonNode profile(String job, Object... where) throws IOException {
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
    Invocation.of("whatif", "--job", "job_1_1", "--from", profileOf("job_1_1"))
        .assertRefused(1, "only profiles", "--job job_1_1");
  }

  @Test
  void nightlyKeepsAFilesProfileWithOrWithoutItsJobsHistory() throws Exception {
    profileOf("job_1_1");
    Path in = profileOf(RECORDED).getParent();
    Path store = folder.resolve("store");
    JsonNode night =
        Invocation.inNewJvm(
                List.of(),
                "nightly",
                "--history",
                HISTORY,
                in,
                "--store",
                store,
                "--format",
                "json")
            .json();

    assertThat(profile("job_1_1", "--store", store).at(COST).asDouble()).isEqualTo(4321.5);
    JsonNode both = profile(RECORDED, "--store", store);
    assertThat(both.at(COST).asDouble()).isEqualTo(4321.5);
    assertThat(both.at("/maps/0/statistics/MAP_SIZE_SEL/origin").asText()).isEqualTo("measured");
    assertThat(Files.readAllLines(Path.of(night.get("output").asText(), "profiles.csv")))
        .filteredOn(row -> row.contains("4321.5"))
        .hasSize(2)
        .anyMatch(row -> row.contains(RECORDED + ",sessionize"))
        .anyMatch(row -> row.contains("job_1_1,"));
  }
}
