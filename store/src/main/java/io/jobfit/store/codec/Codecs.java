package io.jobfit.store.codec;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.code.JarCode;
import io.jobfit.core.code.UserFunction;
import io.jobfit.core.features.Features;
import io.jobfit.core.findings.Checkup;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.learn.TrainedModel;
import io.jobfit.core.match.Match;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.run.Run;
import io.jobfit.core.sitewide.Exemption;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sizing.Sizing;
import io.jobfit.store.row.Extent;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.SourceEntry;
import java.util.List;
import java.util.Map;

/** Every kind of stored value, with its letter and the version of its layout. */
public final class Codecs {
  public static final Codec<Run> RUN =
      new Codec<>("run", 'R', 2, RunLayout::write, RunLayout::read);

  public static final Codec<RunHead> RUN_HEAD =
      new Codec<>("run's head", 'H', 1, RowLayout::writeHead, RowLayout::readHead);

  public static final Codec<SourceEntry> SOURCE =
      new Codec<>("ledger entry", 'L', 2, RowLayout::writeSource, RowLayout::readSource);

  public static final Codec<JobProfile> PROFILE =
      new Codec<>("profile", 'P', 1, ProfileLayout::write, ProfileLayout::read);

  public static final Codec<Recommendation> RECOMMENDATION =
      new Codec<>("recommendation", 'A', 2, AdviceLayout::write, AdviceLayout::read);

  public static final Codec<ClusterSpec> CLUSTER_SPEC =
      new Codec<>("cluster", 'C', 1, ClusterLayout::writeSpec, ClusterLayout::readSpec);

  public static final Codec<ClusterEvidence> CLUSTER_EVIDENCE =
      new Codec<>("survey", 'E', 2, ClusterLayout::writeEvidence, ClusterLayout::readEvidence);

  public static final Codec<Manifest> MANIFEST =
      new Codec<>("manifest", 'M', 1, SnapshotLayout::writeManifest, SnapshotLayout::readManifest);

  public static final Codec<Map<String, List<Extent>>> INDEX =
      new Codec<>("index", 'I', 1, SnapshotLayout::writeIndex, SnapshotLayout::readIndex);

  public static final Codec<List<FamilyName>> NAMES =
      new Codec<>(
          "list of families", 'N', 1, SnapshotLayout::writeNames, SnapshotLayout::readNames);

  public static final Codec<FamilyScore> BACKTEST =
      new Codec<>("back-test", 'B', 1, ResultLayout::writeBacktest, ResultLayout::readBacktest);

  public static final Codec<SiteAdvice> SITE_ADVICE =
      new Codec<>(
          "site default", 'S', 1, ResultLayout::writeSiteAdvice, ResultLayout::readSiteAdvice);

  public static final Codec<Exemption> EXEMPTION =
      new Codec<>(
          "site exception", 'X', 1, ResultLayout::writeExemption, ResultLayout::readExemption);

  public static final Codec<FamilyGrid> GRID =
      new Codec<>("grid", 'G', 1, ResultLayout::writeGrid, ResultLayout::readGrid);

  public static final Codec<JarCode> JAR =
      new Codec<>("jar", 'J', 1, CodeLayout::writeJar, CodeLayout::readJar);
  public static final Codec<UserFunction> FUNCTION =
      new Codec<>("function", 'U', 1, CodeLayout::writeFunction, CodeLayout::readFunction);
  public static final Codec<Features> FEATURES =
      new Codec<>("set of features", 'F', 1, MatchLayout::writeFeatures, MatchLayout::readFeatures);
  public static final Codec<Match> MATCH =
      new Codec<>("match", 'T', 1, MatchLayout::writeMatch, MatchLayout::readMatch);
  public static final Codec<TrainedModel> MODEL =
      new Codec<>("model", 'O', 1, ModelLayout::write, ModelLayout::read);

  public static final Codec<Sizing> SIZING =
      new Codec<>("sizing answer", 'Q', 1, SizingLayout::write, SizingLayout::read);

  public static final Codec<Outcome> OUTCOME =
      new Codec<>("outcome", 'W', 1, OutcomeLayout::write, OutcomeLayout::read);

  public static final Codec<Checkup> CHECKUP =
      new Codec<>("set of findings", 'K', 1, CheckupLayout::write, CheckupLayout::read);

  private Codecs() {}
}
