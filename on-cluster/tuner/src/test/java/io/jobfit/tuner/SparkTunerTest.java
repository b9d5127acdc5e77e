package io.jobfit.tuner;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkTunerTest {
  private static final long NOW = 1_800_000_000_000L;
  private static final String HEAP = "spark.executor.memory";

  @TempDir Path folder;
  private final List<String> log = new ArrayList<>();
  private Path script;
  private Path input;
  private String key;

  @BeforeEach
  void anApplicationWithAdvice() throws IOException {
    script = Files.writeString(folder.resolve("daily.py"), "print(1)");
    input = Files.write(folder.resolve("input"), new byte[1000]);
    key = SparkKeys.submission("ann", "daily.py", "--in=" + input + " 2026-01-01");
    Files.writeString(
        folder.resolve("spark-defaults.conf"),
        "spark.executor.instances = 10\r\n"
            + "spark.jobfit.tuner.timeout-ms 60000\n"
            + "spark.jobfit.tuner.advice "
            + folder.toUri());
    publish(entry("daily-1", "", 0, 5));
  }

  private TunerEntry entry(String family, String code, long sinceMs, long lastMs) {
    return new TunerEntry(
        "main",
        family,
        TunerEntry.Action.CHANGE,
        "v-" + family,
        Map.of(HEAP, "1g", "spark.executor.instances", "2"),
        Map.of(
            family,
            new TunerEntry.Precondition(
                code,
                500,
                2000,
                Map.of(
                    HEAP,
                    "8g",
                    "spark.executor.instances",
                    "10",
                    "spark.executor.cores",
                    "",
                    "spark.sql.shuffle.partitions",
                    "?50"))),
        Map.of(key, new TunerEntry.RecentRuns(sinceMs, lastMs)));
  }

  private void publish(TunerEntry... entries) throws IOException {
    Files.createDirectories(folder.resolve("night/tuner"));
    Files.writeString(folder.resolve("LATEST"), "night\n");
    Files.write(
        folder.resolve("night/tuner/header"),
        TunerFiles.sealed(
            List.of(
                new TunerHeader(NOW, List.of("main"), List.of(), List.of(), List.of()).line(),
                "1")));
    Files.write(
        folder.resolve("night/tuner/advice-0"),
        TunerFiles.sealed(
            Stream.of(entries)
                .map(entry -> TunerEntry.submissionPrefix(key) + entry.line())
                .toList()));
  }

  private List<String> tune(String... options) {
    List<String> arguments = new ArrayList<>(List.of("--verbose", "--executor-memory", "8g"));
    arguments.addAll(List.of(options));
    arguments.addAll(List.of(script.toString(), "--in=" + input, "2026-03-02"));
    log.clear();
    return SparkTuner.tune(
        arguments,
        Map.of("SPARK_CONF_DIR", folder.toString(), "SPARK_USER", "ann"),
        NOW + 1000,
        log::add);
  }

  private void assertLeftAlone(List<String> answer, String words) {
    assertThat(answer.subList(1, answer.size()))
        .allMatch(
            option -> option.matches("--conf=spark.jobfit.(submission|code|input.bytes)=\\w+"));
    assertThat(String.join("", log)).contains(words);
  }

  @Test
  void eachValueGoesAfterTheOptionsInTheFormThatWins() {
    assertThat(tune())
        .startsWith("3")
        .contains(
            "--executor-memory=1g",
            "--conf=spark.executor.instances=2",
            "--conf=spark.jobfit.recommendation=v-daily-1",
            "--conf=spark.jobfit.input.bytes=1000");
  }

  @ParameterizedTest
  @CsvSource({
    "--conf=spark.jobfit.tuner.mode=dry-run, would get v-daily-1",
    "--conf=spark.jobfit.tuner.mode=off, ''",
    "--conf=spark.jobfit.tuner.pinned=*.memory, is pinned",
    "--conf=spark.jobfit.tuner.max-age-hours=0.0001, stale",
    "--conf=spark.jobfit.tuner.advice=file:///no/such/folder, cannot be read",
    "--conf=spark.jobfit.recommendation=v-daily-1, already",
    "--conf=spark.sql.shuffle.partitions=9, was \"50\"",
    "--executor-cores=4, spark.executor.cores is \"4\"",
    "--num-executors=11, was \"10\"",
    "--proxy-user=bob, no advice for its command",
    "--properties-file=/no/such/file, FileNotFound",
    "--kill=driver-1, the option --kill"
  })
  void anApplicationIsLeftAloneWith(String option, String words) {
    assertLeftAlone(tune(option), words);
  }

  @Test
  void otherInputOtherCodeAndTheStopFileEachStopTheAdvice() throws IOException {
    String code = tune().get(2).replaceFirst(".*=", "");
    publish(entry("daily-1", code, 0, 5));
    assertThat(tune()).contains("--executor-memory=1g");
    Files.write(input, new byte[2001]);
    assertLeftAlone(tune(), "its input is 2001 bytes");
    Files.writeString(script, "print(2)");
    assertLeftAlone(tune(), "its code has changed");
    Files.createFile(folder.resolve("STOP"));
    assertThat(tune()).containsExactly("0");
  }

  @Test
  void aCommandOfTwoFamiliesGoesByItsNameOrToTheOneThatHasRunAlone() throws IOException {
    publish(entry("daily-1", "", 1, 5), entry("weekly-2", "", 4, 6));
    assertLeftAlone(tune(), "both weekly-2 and daily-1");
    assertThat(tune("--name", "Daily 2026-03-02"))
        .contains("--conf=spark.jobfit.recommendation=v-daily-1");
    publish(entry("daily-1", "", 1, 5), entry("weekly-2", "", 6, 8));
    assertThat(tune()).contains("--conf=spark.jobfit.recommendation=v-weekly-2");
  }

  /** This Spark has no jars, so the tuner cannot start. */
  @Test
  void theScriptPassesEverythingOnUnchangedIfTheTunerFailsEvenWhenItIsCalledSparkSubmit()
      throws Exception {
    Path real =
        Files.writeString(
            Files.createDirectories(folder.resolve("spark/bin")).resolve("spark-submit"),
            "#!/bin/sh\nprintf '[%s]' \"$@\"; cat; exit 7\n");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx------"));
    Path link =
        Files.createSymbolicLink(
            folder.resolve("spark-submit"),
            Path.of(System.getProperty("jobfit.root"), "bin/jobfit-spark-submit"));
    ProcessBuilder command =
        new ProcessBuilder(link.toString(), "--name", "a b", "daily.py", "", "*")
            .redirectInput(script.toFile());
    command.environment().remove("SPARK_HOME");
    command
        .environment()
        .put("PATH", folder + ":" + real.getParent() + ":" + System.getenv("PATH"));
    Process process = command.start();
    assertThat(process.getInputStream()).hasContent("[--name][a b][daily.py][][*]print(1)");
    assertThat(process.waitFor()).isEqualTo(7);
  }
}
