package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.RunKey;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.run.Run;

/** MapReduce's kinds of stored value, each with its letter and the version of its layout. */
public final class MapReduceCodecs {
  public static final Codec<Run> RUN =
      new Codec<>("run", 'R', 2, RunLayout::write, RunLayout::read);

  public static final Codec<JobProfile> PROFILE =
      new Codec<>("profile", 'P', 1, ProfileLayout::write, ProfileLayout::read);

  public static final Codec<MapReduceClusterStats> CLUSTER_STATS =
      new Codec<>(
          "set of cluster statistics", 'E', 2, ClusterStatsLayout::write, ClusterStatsLayout::read);

  public static final Codec<JarCode> JAR =
      new Codec<>("jar", 'J', 1, CodeLayout::writeJar, CodeLayout::readJar);

  public static final Codec<UserFunction> FUNCTION =
      new Codec<>("function", 'U', 1, CodeLayout::writeFunction, CodeLayout::readFunction);

  public static final Codec<Features> FEATURES =
      new Codec<>("set of features", 'F', 1, MatchLayout::writeFeatures, MatchLayout::readFeatures);

  public static final Codec<Match> MATCH =
      new Codec<>("match", 'T', 1, MatchLayout::writeMatch, MatchLayout::readMatch);

  public static final Codec<TrainedModel> MODEL =
      new Codec<>("model", 'O', 2, ModelLayout::write, ModelLayout::read);

  private MapReduceCodecs() {}

  public static EncodedProfile encode(JobProfile profile) {
    return new EncodedProfile(
        new RunKey(profile.cluster(), profile.jobId()), new Encoded(PROFILE.encode(profile)));
  }
}
