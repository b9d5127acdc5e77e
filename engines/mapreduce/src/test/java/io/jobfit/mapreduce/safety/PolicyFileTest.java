package io.jobfit.mapreduce.safety;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jobfit.core.BadInputException;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.policy.PolicyFile;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.testing.MadeUpRun;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFileTest {
  private static final Path SHIPPED =
      Path.of(System.getProperty("jobfit.root"), "conf", "policy.yaml");

  @TempDir Path folder;

  @Test
  void theShippedPolicyAndAnEmptyOneAreTheDefault() throws IOException {
    assertThat(PolicyFile.read(SHIPPED, MapReduceOnly.ENGINES.settings()))
        .isEqualTo(Policy.DEFAULT);
    assertThat(read("")).isEqualTo(Policy.DEFAULT);
  }

  @Test
  void aPinnedReducerCountHoldsTheEnginesEstimateToo() throws IOException {
    Run run = new MadeUpRun().build();
    Setting estimate = Setting.HIVE_BYTES_PER_REDUCER;
    assertThat(read("pinned_keys: {mapreduce.job.reduces: true}").locks(estimate, run)).isTrue();
    assertThat(read("excluded_keys: mapreduce.job.reduces").locks(estimate, run)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "root.etl, etl, true",
    "etl, root.prod.etl, true",
    "root.prod.etl, etl, true",
    "root.users, root.users.ann, true",
    "root.users, root.users2.ann, false",
    "root.prod.etl, root.test.etl, false",
    "root.prod.*, etl, false"
  })
  void aQueueIsExcludedByItsPathItsNameOrItsParent(String listed, String queue, boolean excluded)
      throws IOException {
    MadeUpRun run = new MadeUpRun();
    run.queue = queue;
    assertThat(read("excluded_queues: " + listed).excludesQueue(run.build())).isEqualTo(excluded);
  }

  @Test
  void theShippedExamplesWorkOnceUncommented() throws IOException {
    Policy policy =
        read(
            Files.readString(SHIPPED)
                .replaceAll("(?m)^# (pinned_|excluded_|allow_single|allow_combiner|  map)", "$1"));
    assertThat(policy.pinnedKeys().get(Setting.REDUCES).match("billing-run")).isTrue();
    assertThat(policy.excludedKeys()).containsExactly(Setting.COMPRESS_MAP_OUTPUT);
    assertThat(policy.allowed().get(RiskyChange.SINGLE_REDUCER_CHANGE.key()).match("word-count-1a"))
        .isTrue();
    assertThat(policy.allowed().get(RiskyChange.COMBINER_REMOVAL.key()).match("false")).isFalse();
  }

  @Test
  void keysHoldInEitherSpellingAndByPattern() throws IOException {
    Run run = new MadeUpRun().build();
    Policy policy =
        read(
            "excluded_keys: [io.sort.mb, \"*.memory.mb\"]\n"
                + "pinned_keys: {mapred.reduce.tasks: other-*}");
    assertThat(policy.locks(Setting.SORT_MB, run)).isTrue();
    assertThat(policy.locks(Setting.REDUCE_MEMORY_MB, run)).isTrue();
    assertThat(policy.locks(Setting.REDUCES, run)).isFalse();
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("p.yaml"), "Objective: TIME\r\n\r\nMin-Gain-Percent: 7.5\r\n", UTF_16);
    assertThat(PolicyFile.read(file, MapReduceOnly.ENGINES.settings()))
        .isEqualTo(read("objective: time\nmin_gain_percent: 7.5"));
    assertThat(PolicyFile.read(file, MapReduceOnly.ENGINES.settings()).minGain()).isEqualTo(0.075);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "objetive: time | unknown key \"objetive\". Did you mean objective?",
        "objective: speed | Use one of: balanced, time, resources.",
        "min_gain_percent: 7,5 | must be a number, not \"7,5\"",
        "min_gain_percent: 120 | must be from 0 to 99",
        "excluded_keys: [mapreduce.job.reduce] | Did you mean mapreduce.job.reduces?",
        "pinned_keys: [mapreduce.job.reduces] | key: value",
        "pinned_keys: {mapreduce.job.reduces: 10} | A pin takes no value",
        "pinned_keys: {mapreduce.map.output.compress: false} | A pin takes no value",
        "excluded_families: adhoc-*, test-* | Write a list as [a, b]",
        "excluded_families: [*-daily] | Put * in quotes",
        "excluded_queues: [b] | already set on line 1",
        "objective: !!java.io.File [x] | not valid YAML"
      })
  void aMistakeNamesItsFileAndLine(String line, String why) {
    assertThatThrownBy(() -> read("excluded_queues: [a]\n" + line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("policy.yaml:2: ", why);
  }

  private Policy read(String text) throws IOException {
    return PolicyFile.read(
        Files.writeString(folder.resolve("policy.yaml"), text), MapReduceOnly.ENGINES.settings());
  }
}
