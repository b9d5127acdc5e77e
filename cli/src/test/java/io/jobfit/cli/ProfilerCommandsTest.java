package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no cluster. The testbed's tests run both commands' results on YARN. */
class ProfilerCommandsTest {
  private static final String COMMAND = "profiler-settings";

  @Test
  void shellAndHadoopReadTheSameSettingsFromFlagsAndXml() throws Exception {
    JsonNode settings =
        Invocation.of(COMMAND, "--fraction", "0.1", "--format", "json").json().get("settings");
    Configuration xml = new Configuration(false);
    xml.addResource(
        new ByteArrayInputStream(
            Invocation.of(COMMAND, "--fraction", "0.1", "--format", "xml").out().getBytes(UTF_8)));
    String flags = Invocation.of(COMMAND, "--fraction", "0.1").out();
    Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + flags).start();

    List<String> expected = new ArrayList<>();
    settings
        .fields()
        .forEachRemaining(
            setting -> {
              assertThat(xml.get(setting.getKey())).isEqualTo(setting.getValue().asText());
              expected.addAll(List.of("-D", setting.getKey() + "=" + setting.getValue().asText()));
            });
    assertThat(shell.inputReader(UTF_8).lines()).containsExactlyElementsOf(expected);
    assertThat(xml.get("mapreduce.task.profile.params")).contains("agent.jar=0.1");
    assertThat(xml.getRange("mapreduce.task.profile.maps", "").isIncluded(999_999)).isTrue();
  }

  @Test
  void sharedArchiveIsNotUploadedAgain() {
    Invocation run = Invocation.of(COMMAND, "--archive", "hdfs:///apps/p.zip", "--format", "hive");

    assertThat(run.out())
        .contains("SET mapreduce.job.cache.archives=hdfs:///apps/p.zip#jobfit-profiler;")
        .doesNotContain("tmparchives");
    assertThat(run.err()).contains("hadoop fs -put", "jobfit-profiler.zip hdfs:///apps/p.zip");
  }

  @Test
  void hadoop1GetsItsOwnSpelling() {
    assertThat(Invocation.of(COMMAND, "--hadoop", "1", "--format", "pig").out())
        .contains("SET mapred.task.profile 'true';")
        .doesNotContain("mapreduce.");
  }

  @Test
  void senselessOptionsAreRefused() {
    Invocation.of(COMMAND, "--fraction", "10").assertRefused(2, "at most 1", "10");
    Invocation.of(COMMAND, "--fraction", "NaN").assertRefused(2, "above 0");
    Invocation.of(COMMAND, "--hadoop", "7").assertRefused(2, "1 or 2");
    Invocation.of(COMMAND, "--archive", "apps/p.zip").assertRefused(2, "scheme");
  }

  @Test
  void commandThatWouldEscapeTheSamplerIsNotRun(@TempDir Path folder) {
    Path touched = folder.resolve("touched");

    Invocation.of("sample", "--", "touch", touched).assertRefused(2, "real output", "touch");
    assertThat(touched).doesNotExist();
  }

  @Test
  void missingOrIdleDriverIsNamed(@TempDir Path folder) throws Exception {
    Path hadoop = folder.resolve("hadoop");
    Invocation.of("sample", "--", hadoop, "jar").assertRefused(1, "Cannot run " + hadoop);

    Files.writeString(hadoop, "#!/bin/sh\nexit 3\n");
    assertThat(hadoop.toFile().setExecutable(true)).isTrue();
    Invocation.of("sample", "--", hadoop, "jar").assertRefused(1, "code 3 and no sample");
  }

  @Test
  void launcherThatLosesTheSamplerNeverGetsTheJob(@TempDir Path folder) throws Exception {
    Path hadoop = folder.resolve("hadoop");
    Files.writeString(hadoop, "#!/bin/sh\necho \"$@\" >>\"$0.log\"\n");
    assertThat(hadoop.toFile().setExecutable(true)).isTrue();

    Invocation.of("sample", "--", hadoop, "jar", "my.jar", "in", "out")
        .assertRefused(1, "not started", "JAVA_TOOL_OPTIONS");
    assertThat(folder.resolve("hadoop.log")).content().startsWith("jar ").doesNotContain("my.jar");
  }

  /** The script reports as the sampler does when the job's history cannot be read. */
  @Test
  void historyOutOfReachEndsWithTheCommandThatReadsIt(@TempDir Path folder) throws Exception {
    Path hadoop = folder.resolve("hadoop");
    Files.writeString(
        hadoop,
        """
        #!/bin/sh
        cd "$(dirname "${JAVA_TOOL_OPTIONS##*=}")"
        printf job_1_0002 >job
        printf 'hdfs://namenode/mr history' >done-folder
        """);
    assertThat(hadoop.toFile().setExecutable(true)).isTrue();

    Invocation run = Invocation.of("sample", "--out", folder, "--", hadoop, "jar");

    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out())
        .isEqualTo("jobfit profile --job job_1_0002 --from 'hdfs://namenode/mr history'\n");
  }
}
