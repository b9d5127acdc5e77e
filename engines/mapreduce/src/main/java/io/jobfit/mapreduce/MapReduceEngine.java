package io.jobfit.mapreduce;

import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Encoded;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.LogReader;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.mapreduce.cluster.MapReduceClusterStats;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.outcome.MapReduceAdviceTracker;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.reader.MapReduceLogReader;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.RiskyChange;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.sitewide.MapReduceSiteDefaults;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import io.jobfit.mapreduce.whatif.ClusterStatsCollector;
import io.jobfit.mapreduce.whatif.JobModel;
import io.jobfit.mapreduce.whatif.Profiles;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Hadoop MapReduce, from 0.20 to 3. */
public record MapReduceEngine() implements Engine<Run> {
  public static final String NAME = "mapreduce";
  public static final MapReduceEngine INSTANCE = new MapReduceEngine();

  /** Among a summary's counts if the run has the profiler's traces. */
  public static final String PROFILED = "profiled";

  private static final SettingCatalog SETTINGS =
      new SettingCatalog(
          List.<TunableSetting>of(Setting.values()), List.<Permission>of(RiskyChange.values()));

  /** The counters that the table {@code runs} has. */
  private static final List<String> PUBLISHED_COUNTERS =
      List.of(
          "HDFS_BYTES_READ",
          "HDFS_BYTES_WRITTEN",
          "MAP_INPUT_RECORDS",
          "MAP_OUTPUT_RECORDS",
          "MAP_OUTPUT_BYTES",
          "SPILLED_RECORDS",
          "REDUCE_SHUFFLE_BYTES",
          "REDUCE_OUTPUT_RECORDS",
          "CPU_MILLISECONDS",
          "GC_TIME_MILLIS");

  /** Those of these runs that are MapReduce's. */
  public static List<Run> runsAmong(Collection<? extends JobRun> runs) {
    return runs.stream().filter(Run.class::isInstance).map(Run.class::cast).toList();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public LogReader<Run> reader() {
    return new MapReduceLogReader();
  }

  @Override
  public Codec<Run> runCodec() {
    return MapReduceCodecs.RUN;
  }

  @Override
  public RunSummary summarize(Run run, String path) {
    Map<String, Long> counts =
        new HashMap<>(Map.of("maps", (long) run.maps(), "reduces", (long) run.reduces()));
    counts.put(
        "tasks",
        run.attempts().stream()
            .filter(attempt -> attempt.outcome() != Attempt.AttemptStatus.UNFINISHED)
            .count());
    if (run.profiled()) {
      counts.put(PROFILED, 1L);
    }
    for (String counter : PUBLISHED_COUNTERS) {
      counts.compute(
          counter.toLowerCase(Locale.ROOT), (column, none) -> run.counters().total().get(counter));
    }
    return RunSummary.of(
        run,
        run.lineage().stage(),
        run.attempts().size(),
        ContainerMemory.isKnown(run) ? ContainerMemory.gbSecondsWithMaster(run) : null,
        counts,
        path);
  }

  @Override
  public Run withCluster(Run run, String cluster) {
    return run.rekeyed(cluster, run.lineage());
  }

  @Override
  public Optional<EncodedProfile> profileIn(EncodedProfile profile, String cluster) {
    return Optional.of(profile.profile().bytes())
        .filter(MapReduceCodecs.PROFILE::wrote)
        .map(MapReduceCodecs.PROFILE::decode)
        .map(its -> new JobProfile(cluster, its.jobId(), its.family(), its.maps(), its.reduce()))
        .map(MapReduceCodecs::encode);
  }

  @Override
  public List<String> loggingTips(Run run) {
    return run.hasConf()
        ? List.of()
        : List.of(
            "Keep each job's job_ID_conf.xml with its history. Without it, the job gets no"
                + " advice.");
  }

  @Override
  public SettingCatalog settings() {
    return SETTINGS;
  }

  @Override
  public ClusterStats clusterStats(Run run) {
    return ClusterStatsCollector.of(run);
  }

  @Override
  public Codec<MapReduceClusterStats> clusterStatsCodec() {
    return MapReduceCodecs.CLUSTER_STATS;
  }

  @Override
  public Examined examine(Run run, Optional<Encoded> imported) {
    Optional<JobModel> model = Observation.of(run).map(JobModel::alone);
    return new Examined(
        ClusterStatsCollector.of(run, model),
        model
            .map(Profiles::of)
            .map(
                own ->
                    imported
                        .map(file -> own.improvedBy(MapReduceCodecs.PROFILE.decode(file.bytes())))
                        .orElse(own))
            .map(profile -> MapReduceCodecs.encode(profile).profile())
            .or(() -> imported));
  }

  @Override
  public JobModeler<Run> modeler(ClusterContext cluster) {
    return new MapReduceModeler(cluster);
  }

  @Override
  public AdviceTracker<Run> adviceTracker() {
    return new MapReduceAdviceTracker();
  }

  @Override
  public List<SnippetFormat> snippetFormats(Submitter submitter) {
    return HadoopSnippetFormat.formsFor(submitter);
  }

  @Override
  public SiteDefaults<Run> siteDefaults() {
    return new MapReduceSiteDefaults();
  }

  @Override
  public List<Codec<?>> otherCodecs() {
    return List.of(
        MapReduceCodecs.PROFILE,
        MapReduceCodecs.FEATURES,
        MapReduceCodecs.JAR,
        MapReduceCodecs.MATCH);
  }
}
