package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.ingest.files.HistoryFiles;
import io.jobfit.mapreduce.MapReduceEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The questions about new jobs, on real history. */
class MatchingTest {
  @TempDir Path temp;

  @Test
  void similarNamesAnotherRunOrNullAndExplainsItself() throws IOException {
    JsonNode found =
        Invocation.of("similar", "--job=sessionize", "--from", RealData.SAMPLE, "--format=json")
            .json();
    JsonNode none =
        Invocation.of("similar", "--job=sessionize", "--from", RealData.MENDED, "--format=json")
            .json();

    assertThat(found.get("map_family").asText()).startsWith("sessionize");
    assertThat(found.get("map")).isEqualTo(found.get("reduce")).isNotEqualTo(found.get("job_id"));
    assertThat(found.get("confidence").asDouble()).isBetween(0.8, 1.0);
    assertThat(found.get("stages").findValuesAsText("stage")).contains("same code", "nearest");
    assertThat(none.get("map").isNull() && none.get("reduce").isNull()).isTrue();
    assertThat(none.get("confidence").asDouble()).isZero();
  }

  @Test
  void featuresGivesWordCountOneLoopAndCooccurrenceTwo() throws IOException {
    Map<String, Integer> loops = new HashMap<>();
    for (JsonNode function :
        Invocation.of("features", RealData.WORKLOADS, "--format=json").json().get("functions")) {
      loops.put(
          function.get("class").asText().replaceAll(".*\\.|\\$.*", "")
              + " "
              + function.get("role").asText(),
          function.get("loops").asInt());
    }

    assertThat(loops)
        .containsEntry("WordCount map", 1)
        .containsEntry("CooccurrencePairs map", 2)
        .containsEntry("SumReducer reduce", 1);
  }

  @Test
  void aSampleIsAdvisedFromItsOwnHistoryIfItHasOneAndElseFromItself() throws Exception {
    Path sample = RealData.corpus().resolve("word-count/count/large/base/sample");
    Path own = RealData.corpus().resolve("word-count/count/small/base/plain");
    String id =
        MapReduceEngine.runsAmong(
                HistoryFiles.read(List.of(sample.toString()), "c", InstalledEngines.ALL).runs())
            .get(0)
            .jobId();

    JsonNode known =
        Invocation.of("advise", "--job", id, "--from", sample, own, "--format=json").json();
    JsonNode unknown =
        Invocation.of("advise", "--job", id, "--from", sample, RealData.SAMPLE, "--format=json")
            .json();

    assertThat(known.at("/match/map_kinship").asText()).isEqualTo("own");
    assertThat(unknown.at("/match/summary").asText()).startsWith("No Match");
    assertThat(
            unknown.get("seconds_after_high").asDouble() / unknown.get("seconds_after").asDouble())
        .isGreaterThan(
            known.get("seconds_after_high").asDouble() / known.get("seconds_after").asDouble());
  }

  @Test
  void aNewQueryStartsFromItsLikeAndGetsNoLessMemory() throws Exception {
    Path query =
        Files.writeString(
            temp.resolve("q.sql"),
            """
            \uFEFFSET hive.exec.parallel=true;\r
            select i_item_desc, i_category, i_class, i_current_price, i_brand, sum(ws_ext_sales_price) as itemrevenue\r
            from web_sales, item, date_dim\r
            where ws_item_sk = i_item_sk and i_category in ('Shoes') and ws_sold_date_sk = d_date_sk\r
            group by i_item_desc, i_category, i_class, i_current_price, i_brand order by i_category limit 10;
            """);

    JsonNode like =
        Invocation.of(
                "advise", "--from", RealData.hive(), "--format=json", "--", "hive", "-f", query)
            .json();
    JsonNode unlike =
        Invocation.of(
                "advise",
                "--from",
                RealData.hive(),
                "--format=json",
                "--",
                "beeline",
                "-e",
                "select url from clicks")
            .json();

    assertThat(like.get("similar")).hasSize(1);
    assertThat(like.get("settings").toString()).doesNotContain("memory", "opts", "reduces");
    assertThat(like.at("/withheld/0/settings").toString()).contains("memory.mb");
    assertThat(unlike.get("summary").asText()).startsWith("No Match");
  }

  @Test
  void aNewPigScriptIsLikeTheOneThatItWasCopiedFrom() throws Exception {
    Path original =
        Invocation.ROOT.resolve(
            "evaluation/workloads/src/main/resources/io/jobfit/workloads/jobs/audience.pig");
    Path script =
        Files.writeString(
            temp.resolve("new.pig"), Files.readString(original).replace("city", "town"));

    JsonNode answer =
        Invocation.of("advise", "--from", RealData.corpus(), "--format=json", "--", "pig", script)
            .json();

    assertThat(answer.at("/similar/0/job_name").asText()).endsWith("pig-audience/audience");
    assertThat(answer.at("/similar/0/similarity").asDouble()).isStrictlyBetween(0.8, 1.0);
  }

  @Test
  void wrongQuestionsNameTheirCause() throws IOException {
    Path notJar = Files.writeString(temp.resolve("x.jar"), "text");

    Invocation.of("features", notJar).assertRefused(1, "x.jar", "not a whole jar");
    Invocation.of("features", temp.resolve("gone.jar"))
        .assertRefused(1, "gone.jar", "no such file");
    Invocation.of("similar", "--job=sessionize", "--from", RealData.SAMPLE, "--matcher=best")
        .assertRefused(2, "best", "pstorm");
    Invocation.of("similar", "--job=sessionize", "--from", RealData.SAMPLE, "--matcher=gbrt")
        .assertRefused(1, "jobfit train");
    Invocation.of("similar", "--job=page-index", "--from", RealData.SAMPLE)
        .assertRefused(1, "no profile");
    Invocation.of("advise", "--job=sessionize", "--from", RealData.SAMPLE)
        .assertRefused(1, "no sample");
    Invocation.of("advise", "--from", RealData.SAMPLE).assertRefused(2, "--job");
    Invocation.of("advise", "--from", RealData.SAMPLE, "--", "hive").assertRefused(1, "-f FILE");
  }
}
