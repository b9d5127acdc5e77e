package io.jobfit.testbed;

import io.jobfit.testbed.tez.HiveOnTez;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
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

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new folder.")
  Path out = Path.of("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.exists(out)) {
      throw new IllegalArgumentException("--out must not exist yet.");
    }
    try (HiveOnTez hive = new HiveOnTez(out.toAbsolutePath(), 120, 2000)) {
      hive.session(
          SESSION
              + JOIN.formatted(1)
              + """
              SET tez.runtime.convert.user-payload.to.history-text=true;
              SET hive.tez.container.size=768;
              SET hive.exec.reducers.bytes.per.reducer=1000000;
              CREATE TABLE items AS SELECT item, count(*) AS sold FROM sales GROUP BY item;
              """
              + JOIN.formatted(2));
      hive.session(SESSION + "SET tez.am.container.reuse.enabled=false;\n" + JOIN.formatted(3));
    }
    return 0;
  }
}
