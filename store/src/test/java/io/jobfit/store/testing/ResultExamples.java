package io.jobfit.store.testing;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sizing.Candidate;
import io.jobfit.core.sizing.EvidenceLevel;
import io.jobfit.core.sizing.Goal;
import io.jobfit.core.sizing.SizingResult;
import java.util.List;

/** Made-up results. The codecs' pinned bytes hold them, so they must stay as they are. */
public final class ResultExamples {
  public static final FamilyScore BACKTEST =
      new FamilyScore("a", "query", "one", "zählen", new Score(5, 0.04, 0.25, 0.8));

  public static final SiteAdvice SITE_ADVICE =
      new SiteAdvice(
          "a",
          "mapreduce",
          "map",
          List.of(new SiteAdvice.SettingChange("memory", "4096", "1024")),
          40,
          30,
          2,
          7,
          1);

  public static final SiteException SITE_EXCEPTION =
      new SiteException(
          "a",
          "mapreduce",
          "map",
          "query",
          "zählen",
          "ada",
          Submitter.HIVE,
          "Too small.",
          List.of(new SiteException.SettingValue("memory", "4096")));

  public static final FamilyGrid GRID =
      new FamilyGrid(
          "a",
          "query",
          "one",
          "zählen",
          "job_1",
          List.of(
              new FamilyGrid.Cell(
                  "k=1",
                  4,
                  2,
                  new FamilyGrid.Predicted(
                      new Recommendation.Estimate(10, 9, 11, 50), 8, 3, "Tight."),
                  null),
              new FamilyGrid.Cell("k=0", null, 0.5, null, "Impossible.")));

  private static final Candidate CLUSTER =
      new Candidate(
          "m5.xlarge",
          4,
          100,
          80,
          125,
          0.5,
          0.625,
          6.0,
          false,
          EvidenceLevel.TIMINGS,
          List.of("so"),
          List.of(
              new Candidate.JobPlan(
                  "j", 90, List.of(new Recommendation.Change("k", "1", "2", "why")), "risk")),
          null);

  public static final SizingResult SIZING =
      new SizingResult(
          "q",
          new Goal(Goal.Minimized.COST, 2700.0, null, true),
          null,
          CLUSTER,
          null,
          List.of(CLUSTER),
          12,
          List.of("note"),
          SizingResult.DAILY);

  private ResultExamples() {}
}
