package io.jobfit.testbed.loop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.testbed.loop.Loop.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real Hive and Pig on real YARN: as written, with the published block pasted in, and through the
 * tuner.
 */
@Timeout(1500)
class ScriptLoopIT {
  private static final int CUSTOMERS = 12;
  private static final String HIVE =
      """
      CREATE EXTERNAL TABLE IF NOT EXISTS orders (customer INT, cents INT)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/orders';
      SET mapreduce.job.reduces=2;
      %sSELECT concat('city', customer DIV 2) AS city, sum(cents) AS total FROM orders
        GROUP BY concat('city', customer DIV 2) ORDER BY total DESC;
      """;
  private static final String PIG =
      """
      SET pig.stats.notaskreport 'true';
      SET pig.jobcontrol.sleep '100';
      %sorders = LOAD '/orders' USING PigStorage(',') AS (customer:int, cents:int);
      grouped = GROUP orders BY customer;
      totals = FOREACH grouped GENERATE group, SUM(orders.cents);
      STORE totals INTO '/totals';
      """;

  @TempDir Path folder;
  private Loop loop;

  @Test
  void bothGiveTheSameRowsWithTheirAdviceAndTheSavingsAreCounted() throws Exception {
    try (Loop started = new Loop(folder)) {
      loop = started;
      loop.put(
          "/orders/a",
          IntStream.range(0, 1200)
              .mapToObj(i -> i % CUSTOMERS + "," + i % CUSTOMERS + "\n")
              .collect(Collectors.joining()));

      Execution hivePlain = hive("");
      Execution pigPlain = pig("");

      Path advised = loop.nightly();
      System.out.println(pasted(advised, "hive") + pasted(advised, "pig"));
      Execution hivePasted = hive(pasted(advised, "hive"));
      Execution pigPasted = pig(pasted(advised, "pig"));
      Execution hiveTuned = hive(Loop.lines(loop.tuner(), "SET %s=%s;\n"));
      Execution pigTuned = pig(Loop.lines(loop.tuner(), "SET %s '%s';\n"));

      for (Execution one : List.of(hivePasted, pigPasted, hiveTuned, pigTuned)) {
        assertThat(one.values("jobfit.recommendation")).as(one.log()).doesNotContainNull();
        assertThat(one.values("mapreduce.map.memory.mb"))
            .allMatch(mb -> Integer.parseInt(mb) < 896);
      }
      assertThat(hivePlain.values("mapreduce.job.reduces")).containsExactly("2", "1");
      assertThat(hiveTuned.values("mapreduce.job.reduces")).containsExactly("2", "1");

      Path judged = loop.nightly();
      System.out.println(Loop.table(judged, "outcomes"));
      assertThat(Loop.table(judged, "outcomes")).hasSize(2);
      Loop.assertSavingIsCounted(judged, hivePlain, List.of(hivePasted, hiveTuned));
      Loop.assertSavingIsCounted(judged, pigPlain, List.of(pigPasted, pigTuned));
      loop.assertKeysAgree(hiveTuned, judged);
      loop.assertKeysAgree(pigTuned, judged);
    }
  }

  private static String pasted(Path published, String form) throws IOException {
    for (JsonNode row : Loop.table(published, "paste")) {
      if (row.get("form").asText().equals(form)) {
        return Files.readString(published.resolve(row.get("file").asText()));
      }
    }
    throw new AssertionError("No advice for " + form + ": " + Loop.table(published, "families"));
  }

  private Execution hive(String settings) throws IOException, InterruptedException {
    Execution execution =
        loop.hive(HIVE.formatted(Loop.lines(Loop.WASTEFUL, "SET %s=%s;\n") + settings));
    assertThat(execution.exit()).as(execution.log()).isZero();
    assertThat(Files.readAllLines(folder.resolve("rows")))
        .isEqualTo(
            IntStream.of(5, 4, 3, 2, 1, 0)
                .mapToObj(city -> "city" + city + "\t" + 100 * (4 * city + 1))
                .toList());
    return execution;
  }

  private Execution pig(String settings) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("totals.pig"),
        PIG.formatted(Loop.lines(Loop.WASTEFUL, "SET %s '%s';\n") + settings));
    Execution execution =
        loop.run(
            loop.cluster.client(
                Loop.USER,
                List.of(Loop.tunerJar()),
                "org.apache.pig.Main",
                List.of("-x", "mapreduce", "-f", "totals.pig")));
    assertThat(execution.exit()).as(execution.log()).isZero();
    assertThat(loop.take("/totals"))
        .isEqualTo(
            IntStream.range(0, CUSTOMERS).mapToObj(id -> id + "\t" + 100 * id).sorted().toList());
    return execution;
  }
}
