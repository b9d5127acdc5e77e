package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.testbed.loop.Loop.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One job's life on real YARN, night by night. Each test starts where the one before it ended. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(600)
class JavaLoopIT {
  private static final List<String> COUNTS =
      List.of("be\t4000", "not\t2000", "or\t2000", "to\t4000");

  @TempDir static Path folder;
  private static Loop loop;
  private static Path published;

  @BeforeAll
  static void start() throws IOException {
    loop = new Loop(folder);
    loop.put("/in/a", "to be or not to be\n".repeat(1000));
    loop.put("/in/b", "to be or not to be\n".repeat(1000));
  }

  @AfterAll
  static void stop() {
    loop.close();
  }

  /** Always the same command, with the tuner on. */
  private static Execution submit(String... more) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("-Dmapreduce.map.maxattempts=1"));
    Stream.of(Loop.WASTEFUL, loop.tuner())
        .forEach(
            settings -> settings.forEach((key, value) -> arguments.add("-D" + key + "=" + value)));
    arguments.addAll(List.of(more));
    return loop.run(
        loop.cluster.client(
            Loop.USER, List.of(Loop.tunerJar()), Hoarder.class.getName(), arguments));
  }

  private static Execution assertRunsAsSubmitted(String because, String... more)
      throws IOException, InterruptedException {
    Execution run = submit(more);
    assertThat(run.log()).contains(because);
    assertThat(run.values("mapreduce.map.memory.mb")).containsExactly("896");
    assertThat(run.values("jobfit.recommendation")).containsOnlyNulls();
    assertThat(loop.take("/out")).isEqualTo(COUNTS);
    return run;
  }

  @Test
  @Order(1)
  void aBadlySetJobIsAdvisedAndTunedAndItsSavingIsReported() throws Exception {
    Execution plain =
        assertRunsAsSubmitted(
            "jobfit: The job runs as submitted, because the advice cannot be read");
    published = loop.nightly();
    String version = Loop.table(published, "recommendations").at("/0/version").asText();
    assertThat(Loop.table(published, "changes").findValuesAsText("change")).containsExactly("new");

    Execution tuned = submit();
    Configuration conf = tuned.confs().get(0);
    assertThat(conf.get("jobfit.recommendation")).as(tuned.log()).isEqualTo(version);
    assertThat(conf.getInt("mapreduce.map.memory.mb", 0))
        .as("%s %s", Loop.table(published, "families"), tuned.log())
        .isLessThan(896);
    assertThat(conf.get("jobfit.replaced")).contains("mapreduce.map.memory.mb=896");
    assertThat(conf.get("mapreduce.framework.name")).isEqualTo("yarn");
    assertThat(loop.take("/out")).isEqualTo(COUNTS);

    published = loop.nightly();
    JsonNode outcomes = Loop.table(published, "outcomes");
    System.out.println(outcomes);
    assertThat(outcomes.findValuesAsText("version")).containsExactly(version);
    Loop.assertSavingIsCounted(published, plain, List.of(tuned));
    assertThat(Loop.table(published, "recommendations").findValuesAsText("version"))
        .containsOnly(version);
    assertThat(Loop.table(published, "changes")).isEmpty();
    loop.assertKeysAgree(tuned, published);
  }

  @Test
  @Order(2)
  void withCorruptAdviceTheJobRunsAsSubmitted() throws Exception {
    Path part = published.resolve("tuner/advice-0");
    String sound = Files.readString(part);
    Files.writeString(part, sound.replaceFirst("memory.mb%3D", "memory.mb%3D1"));
    try {
      assertRunsAsSubmitted("its checksum is wrong");
    } finally {
      Files.writeString(part, sound);
    }
  }

  @Test
  @Order(3)
  void adviceThatMakesTheJobFailIsWithdrawnAndTheJobRunsAgain() throws Exception {
    Execution starved = submit("-Dhoard.mb=400");
    assertThat(starved.exit()).as(starved.log()).isEqualTo(1);
    loop.take("/out");

    published = loop.nightly();
    String version = starved.values("jobfit.recommendation").get(0);
    assertThat(Loop.table(published, "outcomes"))
        .filteredOn(row -> row.get("version").asText().equals(version))
        .singleElement()
        .matches(
            row ->
                row.get("state").asText().equals("withdrawn")
                    && row.get("reason").asText().contains("out of memory"));
    assertThat(Loop.table(published, "changes").findValuesAsText("change")).contains("withdrawn");
    Execution again = submit("-Dhoard.mb=400");
    assertThat(again.values("mapreduce.map.memory.mb")).containsExactly("896");
    assertThat(again.values("jobfit.recommendation")).doesNotContain(version);
    assertThat(loop.take("/out")).isEqualTo(COUNTS);
  }
}
