package io.jobfit.testbed;

import io.jobfit.testbed.tez.HiveOnTez;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "record-tez",
    description = "Runs two sessions of Hive on Tez, and keeps their history in all three forms.",
    footer = "%nExample: bin/testbed record-tez --out /tmp/tez")
final class RecordTezCommand implements Callable<Integer> {
  private static final String SESSION =
      """
      SET hive.tez.container.size=1024;
      SET tez.grouping.min-size=1;
      SET tez.grouping.max-size=500000;
      SET fs.s3a.secret.key=PLANTED-SECRET;
      """;

  private static final String JOIN =
      """
      SELECT region, sum(cents) AS total FROM sales JOIN shops ON sales.shop = shops.shop
        WHERE region != 'PLANTED-SECRET' AND cents > %d GROUP BY region ORDER BY total;
      """;

  /** Hive merges the second insert's shuffle for the buckets with that for its groups. */
  private static final String BUCKETS =
      """
      CREATE TABLE bucketed (item INT, cents BIGINT) CLUSTERED BY (item) INTO 5 BUCKETS;
      SET tez.grouping.max-size=3000000;
      INSERT OVERWRITE TABLE bucketed SELECT item, cents FROM sales;
      INSERT OVERWRITE TABLE bucketed SELECT item, sum(cents) FROM sales GROUP BY item;
      """;

  private static final String WITH_REUSE =
      """
      SET hive.tez.container.size=1024;
      SET tez.grouping.min-size=1;
      SET tez.grouping.max-size=30000000;
      SET hive.exec.reducers.bytes.per.reducer=50000000;
      SET tez.am.container.reuse.enabled=%s;
      SELECT shop, count(DISTINCT item), max(cents) FROM sales GROUP BY shop;
      """;

  @Mixin NewFolderOption out = new NewFolderOption();

  @Option(
      names = "--reuse",
      description = "Run a query with longer tasks instead, with container reuse and without.")
  boolean reuse;

  @Override
  public Integer call() throws IOException, InterruptedException {

    if (reuse) {
      recordReuse();
    } else {
      recordSessions();
    }
    return 0;
  }

  private void recordReuse() throws IOException, InterruptedException {
    try (HiveOnTez hive = new HiveOnTez(out.folder(), 6, 1_000_000)) {
      hive.session(WITH_REUSE.formatted(true));
      hive.session(WITH_REUSE.formatted(false));
    }
  }

  private void recordSessions() throws IOException, InterruptedException {
    try (HiveOnTez hive = new HiveOnTez(out.folder(), 120, 2000)) {
      hive.session(
          SESSION
              + JOIN.formatted(1)
              + """
              SET tez.runtime.convert.user-payload.to.history-text=true;
              SET hive.tez.container.size=768;
              SET hive.exec.reducers.bytes.per.reducer=1000000;
              CREATE TABLE items AS SELECT item, count(*) AS sold FROM sales GROUP BY item;
              """
              + JOIN.formatted(2)
              + BUCKETS);
      hive.session(SESSION + "SET tez.am.container.reuse.enabled=false;\n" + JOIN.formatted(3));
    }
  }
}
