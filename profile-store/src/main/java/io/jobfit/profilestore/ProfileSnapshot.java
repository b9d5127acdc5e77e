package io.jobfit.profilestore;

import io.jobfit.core.BadInputException;
import io.jobfit.core.codec.Codec;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.store.snapshot.Snapshot;
import java.util.List;

/** What matchers read of a published snapshot. */
public record ProfileSnapshot(Snapshot snapshot) {
  static final String FEATURES = "snapshot/features";
  static final String CODE = "snapshot/code";
  static final String MODELS = "snapshot/models";

  /** The profiles of this job that came as files, one for each cluster that has one. */
  public List<JobProfile> imported(String jobId) {
    return snapshot.find(jobId, MapReduceCodecs.PROFILE);
  }

  /** The profiles that matchers choose from. */
  public List<Features> features() {
    return extracted(FEATURES, MapReduceCodecs.FEATURES);
  }

  public List<JarCode> code() {
    return extracted(CODE, MapReduceCodecs.JAR);
  }

  /** The versions in use. */
  public List<TrainedModel> models() {
    return snapshot.manifest().steps().containsKey("train")
        ? snapshot.read(MODELS, MapReduceCodecs.MODEL)
        : List.of();
  }

  private <T> List<T> extracted(String name, Codec<T> kind) {
    if (!snapshot.manifest().steps().containsKey("extract")) {
      throw new BadInputException(
          "%s holds no features to match. Run jobfit nightly, or extract and publish."
              .formatted(snapshot.location()));
    }
    return snapshot.read(name, kind);
  }
}
