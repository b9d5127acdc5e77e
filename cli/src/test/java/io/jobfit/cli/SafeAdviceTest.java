package io.jobfit.cli;

import static io.jobfit.cli.GeneratedJob.MB;
import static io.jobfit.cli.GeneratedJob.advised;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.core.settings.JvmOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What could break a job, each on a generated history that is advised without it. */
class SafeAdviceTest {
  private static final String MAP_MB = "mapreduce.map.memory.mb";
  private static final String MAP_OPTS = "mapreduce.map.java.opts";
  private static final String REDUCES = "mapreduce.job.reduces";
  private static final String MAX_SPLIT = "mapreduce.input.fileinputformat.split.maxsize";

  @TempDir Path temp;
  private final GeneratedJob job = new GeneratedJob();

  private JsonNode tune(Object... more) throws IOException {
    return job.ask("tune", Files.createTempDirectory(temp, "history"), more);
  }

  private Map<String, String> advice(Object... more) throws IOException {
    return advised(tune(more));
  }

  private static double heap(String options) {
    return new JvmOptions(options).maxHeapMb();
  }

  /** The keys change only under the line of policy that the answer names. */
  private void assertWithheld(String permission, String... keys) throws IOException {
    JsonNode answer = tune("--objective", "time");
    assertThat(advised(answer)).doesNotContainKeys(keys);
    String line = answer.at("/withheld/0/policy_line").asText();
    assertThat(line).contains(permission);
    Path policy = Files.writeString(temp.resolve("policy.yaml"), line);
    assertThat(advice("--objective", "time", "--policy", policy).keySet()).containsAnyOf(keys);
  }

  /** Maps that spend most of their time merging spills. */
  private void spillsMuch() {
    job.mapOutputBytes = 600 * MB;
    job.mapSeconds = map -> 100;
    job.mergeSeconds = 70;
    job.timesSpilled = 4;
  }

  private Path onlyBuffers() throws IOException {
    return Files.writeString(
        temp.resolve("policy.yaml"),
        "objective: time\nexcluded_keys: ['*.sort.factor', '*.split.*']");
  }

  @Test
  void aHeapFitsTheRequestWhateverTheClientThinksTheSchedulerAdds() throws IOException {
    job.set("yarn.scheduler.minimum-allocation-mb", 1024, "yarn-default.xml")
        .own(MAP_MB, 256)
        .own(MAP_OPTS, "-Xmx205m")
        .own("mapreduce.task.io.sort.mb", 1);
    job.usedMb = 150;
    spillsMuch();
    for (long granted : new long[] {256, 1024}) {
      job.grantedMb = granted;
      Map<String, String> advice = advice("--policy", onlyBuffers());
      assertThat(advice).containsKey("mapreduce.task.io.sort.mb");
      assertThat(heap(advice.getOrDefault(MAP_OPTS, "-Xmx205m")))
          .isLessThan(Double.parseDouble(advice.getOrDefault(MAP_MB, "256")));
    }
  }

  @Test
  void nothingIsSavedBelowTheSmallestGrantThatTheCountersShow() throws IOException {
    job.own(MAP_MB, 2048).own(MAP_OPTS, "-Xmx1638m").reduces = 0;
    assertThat(advice()).containsKey(MAP_MB);
    job.grantedMb = 4096;
    assertThat(advice()).doesNotContainKey(MAP_MB);
  }

  @ParameterizedTest
  @CsvSource({"mapreduce.map.resource.memory-mb, 4096", "mapreduce.map.resource.memory, 4Gi"})
  void theKeyThatSetsTheContainerIsTheOneAdvised(String key, String value) throws IOException {
    job.own(key, value).own(MAP_MB, 1024).grantedMb = 4096;

    Map<String, String> advice = advice();
    assertThat(advice).doesNotContainKey(MAP_MB);
    assertThat(Double.parseDouble(advice.get(key)))
        .isLessThan(4096)
        .isGreaterThan(heap(advice.get(MAP_OPTS)));
    Invocation.of(
            "whatif",
            "--from",
            job.writeTo(temp.resolve("asked")),
            "--job",
            "rollup",
            "-D",
            MAP_MB + "=2048")
        .assertRefused(1, key + " overrides it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-server -Xms2048m", "-XX:InitialHeapSize=2g -Dpw=x", "-XX:MinHeapSize=2048M"})
  void theHeapStaysAboveWhatTheAdministratorStartsItWith(String options) throws IOException {
    job.site("mapreduce.admin.map.child.java.opts", options);
    assertThat(heap(advice().get(MAP_OPTS))).isBetween(2048.0, 3000.0);
    Invocation.of(
            "whatif",
            "--from",
            job.writeTo(temp.resolve("asked")),
            "--job",
            "rollup",
            "-D",
            MAP_OPTS + "=-Xmx1g")
        .assertRefused(1, "no task starts");
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.map.env, 'A=b,_JAVA_OPTIONS=-Xmx3g'",
    "mapreduce.map.env.JAVA_TOOL_OPTIONS, -Xms2g",
    "mapreduce.admin.user.env, JDK_JAVA_OPTIONS=@/etc/options",
    "mapreduce.admin.map.child.java.opts, $SITE_OPTIONS",
    "mapreduce.admin.map.child.java.opts, -XX:VMOptionsFile=/etc/options",
    "mapreduce.map.java.opts, -Xmx3276m ${elsewhere}"
  })
  void memoryThatIsSizedOutOfSightIsLeftAloneAndTheAnswerSaysSo(String key, String value)
      throws IOException {
    JsonNode answer = job.site(key, value).ask("tune", temp);
    assertThat(advised(answer)).doesNotContainKeys(MAP_MB, MAP_OPTS, "mapreduce.task.io.sort.mb");
    assertThat(answer.get("summary").asText()).contains("The maps' memory is left alone");
  }

  @Test
  void optionsThatAreNotOnTheListAreNeitherShownNorReplaced() throws IOException {
    job.own(MAP_OPTS, "-Xmx3276m -Ddb.pw=Hunter2 -Dwho=scott/tiger");
    JsonNode answer = tune();
    assertThat(answer.toString()).doesNotContain("Hunter2", "tiger", "redacted");
    assertThat(advised(answer))
        .doesNotContainKey(MAP_OPTS)
        .containsKey("mapreduce.reduce.java.opts");
    job.own(MAP_OPTS, "-Dwho=scott/tiger");
    assertThat(advice())
        .as("a heap that follows its container")
        .containsKey(MAP_MB)
        .doesNotContainKey(MAP_OPTS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Error: Direct buffer memory",
        "Error: Metaspace",
        "Error: unable to create new native thread",
        "Error: Requested array size exceeds VM limit",
        "Error: Cannot reserve 1024 bytes of direct buffer memory (allocated: 1, limit: 2)",
        "PipeMapRed.waitOutputThreads(): subprocess failed with code 137"
      })
  void everyWayToRunOutOfMemoryForbidsLess(String diagnostics) throws IOException {
    job.troubledMaps = 1;
    job.diagnostics = diagnostics;
    JsonNode answer = tune();
    assertThat(advised(answer)).doesNotContainKeys(MAP_MB, MAP_OPTS);
    assertThat(answer.get("withheld").toString()).doesNotContain(MAP_MB);
    assertThat(job.ask("explain", temp).get("findings").toString())
        .contains("for lack of memory")
        .doesNotContain("idle_memory");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Error: something new",
        "Error: java.io.IOException: Spill failed",
        "AttemptID:x Timed out after 600 secs"
      })
  void anUnexplainedFailureWithholdsLessMemory(String diagnostics) throws IOException {
    job.troubledMaps = 1;
    job.diagnostics = diagnostics;
    JsonNode answer = tune();
    assertThat(advised(answer)).doesNotContainKeys(MAP_MB, MAP_OPTS);
    assertThat(answer.at("/withheld/0/policy_line").asText())
        .startsWith("allow_less_memory_after_failure");
    assertThat(answer.at("/withheld/0/settings").has(MAP_MB)).isTrue();
  }

  @Test
  void aFailureThatWasNotTheTasksOwnForbidsNothing() throws IOException {
    job.troubledMaps = 1;
    job.diagnostics = "Container released on a *lost* node";
    assertThat(advice()).containsKey(MAP_MB);
  }

  @Test
  void aLauncherGetsNoKeysAndNoFindingsAboutItsTask() throws IOException {
    job.name = "oozie:launcher:T=shell:W=load:A=step:ID=0000012-250101000000000-oozie-oozi-W";
    job.maps = 1;
    job.reduces = 0;
    job.mapSeconds = map -> 1800;
    assertThat(advice()).isEmpty();
    assertThat(job.ask("explain", temp).get("findings")).isEmpty();
  }

  /** Two long maps on a cluster with room for many. */
  private void fewLongMaps(String query) {
    job.hive(query).maps = 3;
    job.reduces = 0;
    job.mapSeconds = map -> 600;
    job.inCode(MAP_MB, 1024).inCode(MAP_OPTS, "-Xmx819m").usedMb = 400;
  }

  @ParameterizedTest
  @ValueSource(strings = {".per.node", ".per.rack", ""})
  void noMaximumSplitIsBelowTheMinimumForANodeOrRack(String suffix) throws IOException {
    fewLongMaps("select a from t");
    assertThat(Long.parseLong(advice("--objective", "time").get(MAX_SPLIT)))
        .isLessThan(100_000_000);
    job.site("mapreduce.input.fileinputformat.split.minsize" + suffix, 100_000_000);
    assertThat(Long.parseLong(advice("--objective", "time").get(MAX_SPLIT)))
        .isBetween(100_000_000L, 200_000_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "insert overwrite table t partition (day) select a, day from s |"
            + " allow_dynamic_partition_change",
        "insert into t partition (year=2026, day) select a, day from s |"
            + " allow_dynamic_partition_change",
        "select a from s tablesample(10 rows) | allow_sampled_task_change",
        "select a from s where rand(7) < 0.1 | allow_sampled_task_change"
      })
  void otherSplitsAreWithheldWhereTheyCouldFailAQueryOrChangeItsRows(
      String query, String permission) throws IOException {
    fewLongMaps(query);
    assertWithheld(permission, MAX_SPLIT);
  }

  @Test
  void anInsertIsFreeIfItsPartitionIsFixedOrItWritesFewFiles() throws IOException {
    fewLongMaps("insert into t partition (day='x') select a from s");
    assertThat(advice("--objective", "time")).containsKey(MAX_SPLIT);
    fewLongMaps("insert into t partition (day) select a, day from s");
    job.counters.put("CREATED_FILES", 9L);
    assertThat(advice("--objective", "time")).containsKey(MAX_SPLIT);
    fewLongMaps("insert into t select a, day from s");
    job.counters.putAll(Map.of("CREATED_FILES", 240L, "RECORDS_OUT_1_db.t", 5L));
    assertWithheld("allow_dynamic_partition_change", MAX_SPLIT);
  }

  @Test
  void aCountSetInCodeIsWithheldAndOneFromTheCommandLineIsNot() throws IOException {
    job.reduceSeconds = 600;
    assertThat(advice("--objective", "time")).containsKey(REDUCES);
    job.inCode(REDUCES, 4);
    assertWithheld("allow_coded_reducer_change", REDUCES);
  }

  @Test
  void aContainerDoesNotShrinkAroundAHeapThatPastingCannotChange() throws IOException {
    job.inCode(MAP_OPTS, "-Xmx3276m");
    assertThat(advice()).doesNotContainKey(MAP_MB).containsKey("mapreduce.reduce.memory.mb");
  }

  @Test
  void aLargerHeapDoesNotRelyOnAContainerThatMayBeFinal() throws IOException {
    job.site(MAP_MB, 512).site(MAP_OPTS, "-Xmx410m").site("mapreduce.task.io.sort.mb", 4).usedMb =
        400;
    spillsMuch();
    Path policy = onlyBuffers();
    assertThat(heap(advice("--policy", policy).get(MAP_OPTS))).isGreaterThan(512);
    job.unset("mapreduce.job.heap.memory-mb.ratio");
    assertThat(advice("--policy", policy)).doesNotContainKey(MAP_OPTS);
  }

  @Test
  void aChildProcessKeepsItsRoom() throws IOException {
    assertThat(
            job.hive("select a from s")
                .ask("tune", temp.resolve("plain"))
                .get("settings")
                .has(MAP_MB))
        .isTrue();
    job.hive("select transform(a) using 'python f.py' as b from s");
    assertThat(advice()).doesNotContainKey(MAP_MB);
  }

  @Test
  void aSmallerContainerDoesNotMakeAnUberJob() throws IOException {
    job.maps = 4;
    job.reduces = 0;
    Path policy = Files.writeString(temp.resolve("policy.yaml"), "excluded_keys: ['*.split.*']");
    assertThat(Integer.parseInt(advice("--policy", policy).get(MAP_MB))).isLessThanOrEqualTo(1536);
    job.site("mapreduce.job.ubertask.enable", true);
    assertThat(Integer.parseInt(advice("--policy", policy).getOrDefault(MAP_MB, "4096")))
        .isGreaterThan(1536);
  }

  @Test
  void pigsSplitSizeIsNotAdvisedWhereItDoesNotCombine() throws IOException {
    job.name = "PigLatin:totals";
    job.inCode("mapreduce.job.inputformat.class", "org.apache.pig.PigInputFormat").maps = 64;
    job.mapSeconds = map -> 4;
    job.mapBytes = map -> 8 * MB;
    job.mapOutputBytes = MB;
    job.inCode("pig.maxCombinedSplitSize", 8 * MB).inCode("dfs.blocksize", 8 * MB);
    assertThat(
            job.ask("whatif", temp, "-D", "pig.maxCombinedSplitSize=" + 64 * MB)
                .get("maps")
                .asInt())
        .isLessThan(64);
    job.inCode("pig.noSplitCombination", true);
    assertThat(
            job.ask("whatif", temp, "-D", "pig.maxCombinedSplitSize=" + 64 * MB)
                .get("maps")
                .asInt())
        .isEqualTo(64);
  }

  @Test
  void hiveAdviceComesWithTheValuesThatRestoreTheSession() throws IOException {
    JsonNode answer = job.hive("select a, count(*) from s group by a").ask("tune", temp);
    assertThat(answer.at("/restore/" + MAP_MB).asText()).isEqualTo("4096");
    assertThat(answer.at("/restore/" + MAP_OPTS).asText()).isEqualTo("-Xmx3276m");
    assertThat(answer.get("restore").fieldNames())
        .toIterable()
        .containsAll(advised(answer).keySet())
        .contains("jobfit.recommendation");
    assertThat(Invocation.of("tune", "--from", temp, "--job", job.id()).out())
        .containsSubsequence(
            "SET jobfit.recommendation=v", "put the session back", "SET " + MAP_MB + "=4096;");
  }
}
