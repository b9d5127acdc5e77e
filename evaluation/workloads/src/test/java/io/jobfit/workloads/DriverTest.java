package io.jobfit.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.jobfit.workloads.jobs.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverTest {
  @TempDir Path folder;

  @Test
  void theSeedAloneDecidesTheData() throws Exception {
    List<String> first = words("first", 7);
    assertThat(words("again", 7)).isEqualTo(first);
    assertThat(words("other", 8)).isNotEqualTo(first);
  }

  @Test
  void theCommonestWordHasTheShareThatZipfsLawGivesIt() throws Exception {
    List<String> words = words("text", 1);
    Map<String, Long> counts =
        words.stream().collect(Collectors.groupingBy(word -> word, Collectors.counting()));
    // One over the harmonic number of 50,000 words. Usual followers move it a little.
    assertThat((double) Collections.max(counts.values()) / words.size())
        .isCloseTo(1 / 11.4, within(0.03));
  }

  @Test
  void generatingAgainLeavesTheInputAlone() throws Exception {
    words("text", 1);
    Path part = folder.resolve("text/in/documents/part-00000");
    String before = Files.readString(part);
    assertThatThrownBy(() -> words("text", 2))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("part-00000");
    assertThat(part).hasContent(before);
  }

  @Test
  void anUnknownNameIsAnsweredWithTheKnownOnes() {
    assertThatThrownBy(() -> Workloads.named("wordcount")).hasMessageContaining("word-count");
    assertThatThrownBy(() -> Workloads.named("tf-idf").stage("weight"))
        .hasMessageContaining("[term-counts, document-lengths, weights]");
  }

  @Test
  void badArgumentsAreRefusedBeforeAnyJobStarts() throws Exception {
    var run = new LocalRun(folder);
    assertThat(run.drive("run", "sort")).isEqualTo(2);
    assertThat(run.drive("-Dworkload.data.files=0", "generate", "sort", run.in())).isEqualTo(2);
    assertThat(
            run.drive(
                "-Dworkload.cooccurrence.window=0",
                "run",
                "cooccurrence-pairs",
                run.in(),
                run.out()))
        .isEqualTo(2);
    assertThat(folder).isEmptyDirectory();
  }

  private List<String> words(String name, long seed) throws Exception {
    var run = new LocalRun(folder.resolve(name));
    run.drive(
        "-Dworkload.data.scale=0.02",
        "-Dworkload.data.seed=" + seed,
        "generate",
        "word-count",
        run.in());
    return run.input("documents", "\t").stream()
        .flatMap(row -> Stream.of(row[1].split(" ")))
        .toList();
  }
}
