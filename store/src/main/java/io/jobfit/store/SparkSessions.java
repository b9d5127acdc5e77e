package io.jobfit.store;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** Starts Spark for the batch steps. Whatever {@code spark-submit} has set is kept. */
public final class SparkSessions {
  private SparkSessions() {}

  /** Without a master, Spark runs in this process, with no UI and its ports on loopback. */
  public static SparkSession start() {
    SparkConf conf = new SparkConf();
    conf.setIfMissing("spark.app.name", "jobfit");
    conf.setIfMissing("spark.master", "local[*]");
    conf.setIfMissing("spark.ui.showConsoleProgress", "false");
    conf.setIfMissing("spark.sql.session.timeZone", "UTC");
    if (conf.get("spark.master").startsWith("local")) {
      conf.setIfMissing("spark.ui.enabled", "false");
      conf.setIfMissing("spark.driver.host", "127.0.0.1");
      conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1");
      conf.setIfMissing("spark.sql.shuffle.partitions", "8");
      // The embedded HBase shares this heap.
      conf.setIfMissing("spark.memory.fraction", "0.35");
    }
    return SparkSession.builder().config(conf).getOrCreate();
  }
}
