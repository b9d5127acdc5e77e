package io.jobfit.core.engine;

import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.SettingCatalog;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * An execution engine, such as MapReduce. The shared steps know it by this interface alone. It
 * travels to Spark's executors, so it holds no state. Its test extends {@code EngineContract}.
 *
 * @param <R> its own record of a run
 */
public interface Engine<R extends JobRun> extends Serializable {
  /** In lower case. It is stored, and published as {@code execution_engine}. */
  String name();

  LogReader<R> reader();

  Codec<R> runCodec();

  RunSummary summarize(R run, String path);

  /** The same run, as one of another cluster. */
  R withCluster(R run, String cluster);

  /** The same for a profile. Empty unless this engine encoded it. */
  default Optional<EncodedProfile> profileIn(EncodedProfile profile, String cluster) {
    return Optional.empty();
  }

  /** What the cluster could log that this run's log lacks, as sentences that say how. */
  default List<String> loggingTips(R run) {
    return List.of();
  }

  SettingCatalog settings();

  /** What one run shows about its cluster. */
  ClusterStats clusterStats(R run);

  Codec<? extends ClusterStats> clusterStatsCodec();

  /**
   * What is stored beside a run.
   *
   * @param profile what the run alone gives, with what one that came as a file adds
   */
  record Examined(ClusterStats stats, Optional<Encoded> profile) {}

  /** The run's statistics and its profile, which may come from one fit. */
  default Examined examine(R run, Optional<Encoded> importedProfile) {
    return new Examined(clusterStats(run), importedProfile);
  }

  JobModeler<R> modeler(ClusterContext cluster);

  AdviceTracker<R> adviceTracker();

  /** The forms in which advice can be pasted into such a job. The first is shown to people. */
  List<SnippetFormat> snippetFormats(Submitter submitter);

  SiteDefaults<R> siteDefaults();

  /** The codecs of any other values that are stored for its runs, such as profiles. */
  default List<Codec<?>> otherCodecs() {
    return List.of();
  }
}
