package io.jobfit.store.codec;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitRuns;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sitewide.SiteSaving;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.core.whatif.Calibration;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.HourFacts;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.Memo;
import io.jobfit.store.row.PackedRun;
import io.jobfit.store.row.RunPack;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.SweptUnit;
import java.util.List;
import java.util.Map;

/**
 * The kinds of stored value that all engines share, each with its letter and the version of its
 * layout.
 */
public final class Codecs {

  public static final Codec<RunSummary> RUN_SUMMARY =
      new Codec<>("run's summary", 'Y', 1, RunSummaryLayout::write, RunSummaryLayout::read);

  public static final Codec<SourceEntry> SOURCE =
      new Codec<>("ledger entry", 'L', 2, RowLayout::writeSource, RowLayout::readSource);

  public static final Codec<Recommendation> RECOMMENDATION =
      new Codec<>("recommendation", 'A', 2, AdviceLayout::write, AdviceLayout::read);

  public static final Codec<ClusterSpec> CLUSTER_SPEC =
      new Codec<>("cluster", 'C', 2, ClusterLayout::writeSpec, ClusterLayout::readSpec);

  public static final Codec<Calibration> CALIBRATION =
      new Codec<>(
          "calibration", 'c', 1, ClusterLayout::writeCalibration, ClusterLayout::readCalibration);
  public static final Codec<Manifest> MANIFEST =
      new Codec<>("manifest", 'M', 2, SnapshotLayout::writeManifest, SnapshotLayout::readManifest);

  public static final Codec<Map<String, List<SnapshotOffset>>> INDEX =
      new Codec<>("index", 'I', 1, SnapshotLayout::writeIndex, SnapshotLayout::readIndex);

  public static final Codec<List<FamilyName>> NAMES =
      new Codec<>(
          "list of families", 'N', 1, SnapshotLayout::writeNames, SnapshotLayout::readNames);

  public static final Codec<List<RunPack>> PACKS =
      new Codec<>("list of packs", 'x', 1, SnapshotLayout::writePacks, SnapshotLayout::readPacks);
  public static final Codec<List<PackedRun>> PACKED_RUNS =
      new Codec<>(
          "list of runs", 'z', 1, SnapshotLayout::writePackedRuns, SnapshotLayout::readPackedRuns);
  public static final Codec<FamilyScore> BACKTEST =
      new Codec<>("back-test", 'B', 1, ResultLayout::writeBacktest, ResultLayout::readBacktest);

  public static final Codec<SiteAdvice> SITE_ADVICE =
      new Codec<>(
          "site default", 'S', 2, ResultLayout::writeSiteAdvice, ResultLayout::readSiteAdvice);

  public static final Codec<SiteException> SITE_EXCEPTION =
      new Codec<>(
          "site exception", 'X', 2, ResultLayout::writeExemption, ResultLayout::readExemption);

  public static final Codec<FamilyGrid> GRID =
      new Codec<>("grid", 'G', 1, ResultLayout::writeGrid, ResultLayout::readGrid);

  public static final Codec<SizingResult> SIZING =
      new Codec<>("sizing answer", 'Q', 2, SizingLayout::write, SizingLayout::read);

  public static final Codec<Outcome> OUTCOME =
      new Codec<>("outcome", 'W', 2, OutcomeLayout::write, OutcomeLayout::read);

  public static final Codec<Diagnosis> DIAGNOSIS =
      new Codec<>("set of findings", 'K', 2, DiagnosisLayout::write, DiagnosisLayout::read);

  public static final Codec<RecommendationManager.Review> FIRST_RUN_ADVICE =
      new Codec<>(
          "sample's advice",
          'V',
          1,
          (out, review) -> out.nested(RECOMMENDATION, review.advice()).text(review.forTheTuner()),
          in ->
              new RecommendationManager.Review(
                  in.nested(RECOMMENDATION), List.of(), List.of(), in.text()));

  public static final Codec<List<DailyUsage>> USAGE =
      new Codec<>(
          "job's usage",
          'k',
          1,
          (out, days) -> out.list(days, CostLayout::writeDay),
          in -> in.list(CostLayout::readDay));
  public static final Codec<Accounts> ACCOUNTS =
      new Codec<>(
          "list of prices and teams", 'l', 1, CostLayout::writeAccounts, CostLayout::readAccounts);
  public static final Codec<SiteSaving> SITE_SAVING =
      new Codec<>(
          "site default's saving", 'm', 1, CostLayout::writeSiteSaving, CostLayout::readSiteSaving);
  public static final Codec<FamilySummary> FAMILY_SUMMARY =
      new Codec<>(
          "family's summary", 'n', 1, RunSummaryLayout::writeFamily, RunSummaryLayout::readFamily);

  public static final Codec<UnusualRun> UNUSUAL_RUN =
      new Codec<>(
          "unusual run", 'o', 1, DiagnosisLayout::writeUnusual, DiagnosisLayout::readUnusual);

  public static final Codec<String> SENTENCE =
      new Codec<>("sentence", 'p', 1, Encoder::text, Decoder::text);

  public static final Codec<Memo> MEMO =
      new Codec<>("step's memo", 'e', 1, MemoLayout::writeMemo, MemoLayout::readMemo);
  public static final Codec<HourFacts> HOUR_FACTS =
      new Codec<>("hour's facts", 'h', 1, MemoLayout::writeHour, MemoLayout::readHour);

  /**
   * It holds the layouts of a recommendation and a site exception, so its version is no less than
   * theirs.
   */
  public static final Codec<SweptUnit> SWEPT_UNIT =
      new Codec<>("sweep's memo", 'w', 2, MemoLayout::writeSwept, MemoLayout::readSwept);

  /** These two are never stored. Spark keeps their bytes at far less cost than their fields. */
  public static final Codec<List<CandidateImpact>> IMPACTS =
      new Codec<>("list of impacts", 'i', 2, MemoLayout::writeImpacts, MemoLayout::readImpacts);

  public static final Codec<UnitRuns> UNIT_RUNS =
      new Codec<>(
          "list of summaries", 'y', 1, RunSummaryLayout::writeUnit, RunSummaryLayout::readUnit);

  private Codecs() {}
}
