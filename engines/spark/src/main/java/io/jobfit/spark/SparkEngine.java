package io.jobfit.spark;

import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterStats;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.engine.AdviceTracker;
import io.jobfit.core.engine.Engine;
import io.jobfit.core.engine.JobModeler;
import io.jobfit.core.engine.LogReader;
import io.jobfit.core.engine.SiteDefaults;
import io.jobfit.core.policy.Permission;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.Submitter;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.dag.engine.DagClusterStats;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.advice.SparkAdviceTracker;
import io.jobfit.spark.advice.SparkRisk;
import io.jobfit.spark.advice.SparkSnippetFormat;
import io.jobfit.spark.reader.SparkLogReader;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkRunCodec;
import io.jobfit.spark.settings.SparkSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Apache Spark, from 1.3 to 4. */
public record SparkEngine() implements Engine<SparkRun> {
  public static final SparkEngine INSTANCE = new SparkEngine();

  private static final SettingCatalog SETTINGS =
      new SettingCatalog(
          List.<TunableSetting>of(SparkSetting.values()), List.<Permission>of(SparkRisk.values()));

  static final char STATS_LETTER = 'D';

  @Override
  public String name() {
    return SparkRun.ENGINE;
  }

  @Override
  public LogReader<SparkRun> reader() {
    return new SparkLogReader();
  }

  @Override
  public Codec<SparkRun> runCodec() {
    return SparkRunCodec.RUN;
  }

  @Override
  public RunSummary summarize(SparkRun run, String path) {
    Dag dag = run.dag();
    TaskTotals all = dag.succeeded().plus(dag.wasted());
    Map<String, Long> counts = new HashMap<>();
    counts.put("tasks", (long) run.tasks());
    counts.put("stages", (long) dag.stages().size() + dag.omitted().stages());
    counts.put("executors", (long) dag.executors().size() + dag.omitted().executors());
    counts.put("input_bytes", all.inputBytes());
    counts.put("output_bytes", all.outputBytes());
    counts.put("shuffle_write_bytes", all.shuffleWriteBytes());
    counts.put("disk_spill_bytes", all.diskSpillBytes());
    counts.put("gc_time_millis", all.gcMs());
    // Spark 1 does not measure it.
    if (all.cpuMs() > 0) {
      counts.put("cpu_milliseconds", all.cpuMs());
    }
    int tasksKept = dag.stages().stream().mapToInt(stage -> stage.tasks().size()).sum();
    return RunSummary.of(run, null, tasksKept, run.gbSeconds(), counts, path);
  }

  @Override
  public SparkRun withCluster(SparkRun run, String cluster) {
    return run.withCluster(cluster);
  }

  @Override
  public SettingCatalog settings() {
    return SETTINGS;
  }

  @Override
  public JobModeler<SparkRun> modeler(ClusterContext cluster) {
    return new SparkModeler(cluster);
  }

  @Override
  public AdviceTracker<SparkRun> adviceTracker() {
    return new SparkAdviceTracker();
  }

  @Override
  public List<SnippetFormat> snippetFormats(Submitter submitter) {
    return List.of(SparkSnippetFormat.values());
  }

  @Override
  public SiteDefaults<SparkRun> siteDefaults() {
    return new SparkSiteDefaults();
  }

  @Override
  public ClusterStats clusterStats(SparkRun run) {
    return DagClusterStats.of(run, STATS_LETTER);
  }

  @Override
  public Codec<DagClusterStats> clusterStatsCodec() {
    return DagClusterStats.codec(name(), STATS_LETTER);
  }
}
