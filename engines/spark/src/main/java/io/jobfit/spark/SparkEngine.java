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
import io.jobfit.spark.advice.SparkAdviceTracker;
import io.jobfit.spark.advice.SparkRisk;
import io.jobfit.spark.advice.SparkSnippetFormat;
import io.jobfit.spark.reader.SparkLogReader;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkRunCodec;
import io.jobfit.spark.settings.SparkSetting;
import java.util.ArrayList;
import java.util.List;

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
    return run.summary(run.gbSeconds(), path);
  }

  @Override
  public SparkRun withCluster(SparkRun run, String cluster) {
    return run.withCluster(cluster);
  }

  @Override
  public List<String> loggingTips(SparkRun run) {
    List<String> tips = new ArrayList<>();
    if (run.canBeModelled() && run.driverPeakHeapBytes() == null) {
      tips.add(
          "Set spark.eventLog.logStageExecutorMetrics=true in the spark-defaults.conf of Spark 3 or"
              + " later. It shows the peaks that memory is sized by.");
    }
    if (run.canBeModelled() && run.executorPeakRssBytes() == null) {
      tips.add(
          "Set spark.executor.processTreeMetrics.enabled=true in the spark-defaults.conf of Spark 3"
              + " or later. It shows what the overhead and Python workers need.");
    }
    return tips;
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
