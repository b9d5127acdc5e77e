package io.jobfit.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.run.Submitter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdviceTextTest {
  private final StringWriter printed = new StringWriter();
  private final AdviceText text = new AdviceText(new PrintWriter(printed), false);

  private static Recommendation advice(Submitter submitter) {
    Change reducers = new Change("mapreduce.job.reduces", "1", "8", "One is slow.");
    return new Recommendation(
        "c",
        "s",
        "f",
        "mapreduce",
        submitter,
        "name",
        "ada",
        "etl",
        "v",
        Recommendation.Verdict.CHANGE,
        "Summary.",
        List.of(new Change("mapreduce.map.java.opts", "", "-Xmx1g -Da=b", "Why.")),
        new Effect(new Estimate(100, 90, 110, 3600), new Estimate(60, 50, 75, 900)),
        null,
        List.of(
            new Withheld(
                List.of(reducers),
                new Estimate(30, 20, 45, 500),
                "More files.",
                "one: [s]\ntwo: [s]")),
        List.of(),
        1,
        null,
        Activity.NONE);
  }

  @Test
  void hiveAndPigGetSetLinesInTheirOwnSyntax() {
    text.changes(advice(Submitter.HIVE));
    text.changes(advice(Submitter.PIG));

    assertThat(printed.toString().lines().map(String::strip))
        .contains(
            "SET mapreduce.map.java.opts=-Xmx1g -Da=b;",
            "SET mapreduce.map.java.opts '-Xmx1g -Da=b';",
            "--  Now not set. Why.");
  }

  @Test
  void aWithheldGainShowsItsIntervalItsRiskAndEachLineOfPolicy() {
    text.withheld(advice(Submitter.JAVA));

    assertThat(printed.toString()).contains("100 s (90 to 110) -> 30 s (20 to 45)");
    assertThat(printed.toString().lines().map(String::strip))
        .contains("mapreduce.job.reduces=8  (now 1)", "Risk: More files.", "one: [s]", "two: [s]");
  }
}
