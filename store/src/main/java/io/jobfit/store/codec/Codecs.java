package io.jobfit.store.codec;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.ClusterEvidence;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.profile.Field;
import io.jobfit.core.profile.JobProfile;
import io.jobfit.core.run.Run;
import io.jobfit.store.row.RunHead;
import io.jobfit.store.row.SourceEntry;

/** Every kind of stored value, with its letter and the version of its layout. */
public final class Codecs {
  public static final Codec<Run> RUN =
      new Codec<>("run", 'R', 1, RunLayout::write, RunLayout::read);

  public static final Codec<RunHead> RUN_HEAD =
      new Codec<>("run's head", 'H', 1, RowLayout::writeHead, RowLayout::readHead);

  public static final Codec<SourceEntry> SOURCE =
      new Codec<>("ledger entry", 'L', 1, RowLayout::writeSource, RowLayout::readSource);

  public static final Codec<JobProfile> PROFILE =
      new Codec<>("profile", 'P', 1, ProfileLayout::write, ProfileLayout::read);

  public static final Codec<Field> FIELD =
      new Codec<>("profile field", 'F', 1, ProfileLayout::writeField, ProfileLayout::readField);

  public static final Codec<Recommendation> RECOMMENDATION =
      new Codec<>("recommendation", 'A', 1, AdviceLayout::write, AdviceLayout::read);

  public static final Codec<ClusterSpec> CLUSTER_SPEC =
      new Codec<>("cluster", 'C', 1, ClusterLayout::writeSpec, ClusterLayout::readSpec);

  public static final Codec<ClusterEvidence> CLUSTER_EVIDENCE =
      new Codec<>("survey", 'E', 1, ClusterLayout::writeEvidence, ClusterLayout::readEvidence);

  private Codecs() {}
}
