package io.jobfit.tez;

import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.cluster.ClusterContext;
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
import io.jobfit.dag.engine.DagAdviceTracker;
import io.jobfit.dag.engine.DagClusterStats;
import io.jobfit.tez.advice.SetStatements;
import io.jobfit.tez.advice.TezRisk;
import io.jobfit.tez.reader.TezLogReader;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezRunCodec;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.util.List;

/** Hive on Tez, from Tez 0.7 to 0.10. */
public record TezEngine() implements Engine<TezRun> {
  public static final TezEngine INSTANCE = new TezEngine();

  private static final char STATS_LETTER = 'd';

  private static final SettingCatalog SETTINGS =
      new SettingCatalog(
          List.<TunableSetting>of(TezSetting.values()), List.<Permission>of(TezRisk.values()));

  @Override
  public String name() {
    return TezRun.ENGINE;
  }

  @Override
  public LogReader<TezRun> reader() {
    return new TezLogReader();
  }

  @Override
  public Codec<TezRun> runCodec() {
    return TezRunCodec.RUN;
  }

  @Override
  public RunSummary summarize(TezRun run, String path) {
    return run.summary(run.chargedGbSeconds(), path);
  }

  @Override
  public TezRun withCluster(TezRun run, String cluster) {
    return run.withCluster(cluster);
  }

  @Override
  public List<String> loggingTips(TezRun run) {
    if (!run.hasConf()) {
      return List.of(
          "Give Tez's app_data as history too, beside its dag_data. Without the settings in it, a"
              + " query gets no advice.");
    }
    return run.has(QueryTrait.OWN_SETTINGS_SHOWN)
        ? List.of()
        : List.of(
            "Set "
                + TezSettings.SHOW_SETTINGS
                + "=true in hive-site.xml. It shows a query's own SETs, without which some advice"
                + " is withheld.");
  }

  @Override
  public SettingCatalog settings() {
    return SETTINGS;
  }

  @Override
  public JobModeler<TezRun> modeler(ClusterContext cluster) {
    return new TezModeler(cluster);
  }

  @Override
  public AdviceTracker<TezRun> adviceTracker() {
    return new DagAdviceTracker<>();
  }

  @Override
  public List<SnippetFormat> snippetFormats(Submitter submitter) {
    return List.of(SetStatements.HIVE);
  }

  @Override
  public SiteDefaults<TezRun> siteDefaults() {
    return new TezSiteDefaults();
  }

  @Override
  public DagClusterStats clusterStats(TezRun run) {
    return DagClusterStats.of(run, STATS_LETTER);
  }

  @Override
  public Codec<DagClusterStats> clusterStatsCodec() {
    return DagClusterStats.codec(name(), STATS_LETTER);
  }
}
