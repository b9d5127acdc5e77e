package io.jobfit.testbed.tez;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A badly set query. Unless it says otherwise, its containers have 1 GB. */
public enum TezQuery {
  OVERSIZED_CONTAINERS(
      "SELECT region, sum(cents) AS total FROM sales JOIN shops ON sales.shop = shops.shop GROUP BY"
          + " region ORDER BY region",
      "hive.tez.container.size=4096",
      "hive.tez.java.opts=-Xmx3276m",
      "tez.runtime.io.sort.mb=1024"),
  TINY_TASKS(
      "SELECT item % 50, count(*), max(cents) FROM sales GROUP BY item % 50",
      "tez.grouping.min-size=1",
      "tez.grouping.max-size=100000",
      "hive.exec.reducers.bytes.per.reducer=500000"),
  NO_REUSE(
      "SELECT shop, count(DISTINCT item) FROM sales GROUP BY shop",
      "tez.am.container.reuse.enabled=false",
      "tez.grouping.min-size=1000000",
      "tez.grouping.max-size=3500000");

  private static final String USUAL =
      """
      SET tez.runtime.convert.user-payload.to.history-text=true;
      SET hive.tez.container.size=1024;
      """;

  private final String sql;
  private final String settings;

  TezQuery(String sql, String... settings) {
    this.sql = sql;
    this.settings =
        Stream.of(settings).map(setting -> "SET " + setting + ";\n").collect(Collectors.joining());
  }

  public String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** With more statements around it. Its session starts after the first of those. */
  String script(String before, String after) {
    return USUAL
        + "SET hive.query.name="
        + title()
        + ";\n"
        + settings
        + before
        + sql
        + ";\n"
        + after;
  }
}
