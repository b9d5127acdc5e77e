package io.jobfit.profilestore;

import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.store.snapshot.Snapshot;
import java.util.List;
import java.util.function.Predicate;

/** What matchers read of a published snapshot. */
public record ProfileSnapshot(Snapshot snapshot) {
  private static final String FORMAT_ONE_FEATURES = "snapshot/features";
  static final String CODE = "snapshot/code";
  static final String MODELS = "snapshot/models";

  /** The profiles of this job that came as files, one for each cluster that has one. */
  public List<JobProfile> imported(String jobId) {
    return snapshot.imported(jobId, MapReduceCodecs.PROFILE);
  }

  /** The profiles that matchers choose from. */
  public ProfileIndex features() {
    requireExtracted();
    return snapshot
        .index()
        .<ProfileIndex>map(SnapshotProfileIndex::new)
        .orElseGet(
            () -> ProfileIndex.of(snapshot.read(FORMAT_ONE_FEATURES, MapReduceCodecs.FEATURES)));
  }

  /** The profiles of the scripts whose terms are wanted, and maybe others. */
  public List<Features> scripts(Predicate<String> terms) {
    ProfileIndex all = features();
    return all instanceof SnapshotProfileIndex indexed ? indexed.withTerms(terms) : all.dataflows();
  }

  public List<JarCode> code() {
    requireExtracted();
    return snapshot.read(CODE, MapReduceCodecs.JAR);
  }

  /** The versions in use. */
  public List<TrainedModel> models() {
    return snapshot.manifest().steps().containsKey("train")
        ? snapshot.read(MODELS, MapReduceCodecs.MODEL)
        : List.of();
  }

  private void requireExtracted() {
    if (!snapshot.manifest().steps().containsKey("extract")) {
      throw new BadInputException(
          "%s holds no features to match. Run jobfit nightly, or extract and publish."
              .formatted(snapshot.location()));
    }
  }
}
