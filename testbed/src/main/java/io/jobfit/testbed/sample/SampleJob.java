package io.jobfit.testbed.sample;

import java.util.Locale;
import org.apache.hadoop.mapreduce.Job;

/** The sample's recurring jobs: who runs each, in which queue, and on what. */
enum SampleJob {
  SESSIONIZE("etl", "etl", new ClickLog("clicks", 2, 100)),
  BROWSER_TRAFFIC("reports", "analytics", new ClickLog("clicks", 2, 100)),
  ERROR_SCAN("ops", "default", new ClickLog("gateway", 1, 110)),
  VISITOR_SCORES("maria", "analytics", new ClickLog("checkout", 2, 40)),
  PAGE_INDEX("sam", "adhoc", new ClickLog("checkout", 2, 40)),
  PAGE_VIEWS("reports", "analytics", new ClickLog("clicks", 2, 100)),
  MASK_VISITORS("etl", "etl", new ClickLog("clicks", 2, 100));

  final String user;
  final String queue;
  final ClickLog input;

  SampleJob(String user, String queue, ClickLog input) {
    this.user = user;
    this.queue = queue;
    this.input = input;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  void define(Job job) {
    switch (this) {
      case SESSIONIZE -> Sessionize.define(job);
      case BROWSER_TRAFFIC -> BrowserTraffic.define(job);
      case ERROR_SCAN -> ErrorScan.define(job);
      case VISITOR_SCORES -> VisitorScores.define(job);
      case PAGE_INDEX -> PageIndex.define(job);
      case PAGE_VIEWS -> PageViews.define(job);
      case MASK_VISITORS -> MaskVisitors.define(job);
    }
  }
}
