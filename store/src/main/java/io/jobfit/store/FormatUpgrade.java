package io.jobfit.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.UserText;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.engine.Engines;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.SourceEntry;
import io.jobfit.store.row.StoredRun;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.CompactionState;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;

/**
 * Takes a store from format 1 to 2. Format 1 kept secrets in names, paths and JVM options, and in
 * the keys made from them. The codecs mask what they read, so most of this is writing values again.
 * Every step can be repeated, and the runs go last, since they tell the old keys.
 */
final class FormatUpgrade {
  private static final Duration LONGEST_COMPACTION = Duration.ofHours(1);
  private static final Pattern JVM_FLAG =
      Pattern.compile("(?<!\\S)-(?:D\\S+=|XX:\\w+=|javaagent|agent|Xrun)\\S*");

  /** The kinds of value, beside runs, files and advice, that hold text from a job. */
  private static final List<Codec<?>> DERIVED =
      List.of(
          Codecs.BACKTEST,
          Codecs.DIAGNOSIS,
          Codecs.SITE_ADVICE,
          Codecs.SITE_EXCEPTION,
          Codecs.GRID,
          Codecs.SIZING,
          Codecs.RECOMMENDATION);

  /** What the upgrade needs of format 1's short record of a run, which a summary replaces. */
  private record OldHead(String unitKey, String path) {}

  private static final Codec<OldHead> OLD_HEAD =
      new Codec<>(
          "run's head",
          'H',
          1,
          (out, head) -> {
            throw new UnsupportedOperationException("Format 1 is only read.");
          },
          FormatUpgrade::readOldHead);

  private final SparkTables tables;

  FormatUpgrade(SparkTables tables) {
    this.tables = tables;
  }

  void rewrite() {
    Engines engines = tables.engines();
    Map<String, String> renamed = new HashMap<>();
    tables
        .scan(
            Schema.RUNS,
            new Scan(),
            row -> List.of(head(row).unitKey(), engines.decodeRun(RunCells.body(row)).unitKey()))
        .filter(keys -> !keys.get(0).equals(keys.get(1)))
        .distinct()
        .collect()
        .forEach(keys -> renamed.put(keys.get(0), keys.get(1)));
    new RecommendationTable(tables)
        .refile(
            stored ->
                stored
                    .advice()
                    .rekeyed(stored.advice().cluster(), unitKey(stored.advice(), renamed)));
    Set<String> oldKeys = new HashSet<>(renamed.keySet());
    for (Schema table : List.of(Schema.PROFILES, Schema.CODE, Schema.RESULTS)) {
      Scan values = new Scan().addColumn(Schema.DATA, Schema.VALUE);
      tables.mutate(
          table,
          tables
              .scan(table, values, row -> cleaned(row, table, oldKeys, engines))
              .flatMap(List::iterator));
    }
    SourceTable ledger = new SourceTable(tables);
    ledger.save(ledger.all());
    tables.mutate(
        Schema.SOURCES,
        tables
            .scan(Schema.SOURCES, new Scan(), FormatUpgrade::unmaskedEntry)
            .flatMap(List::iterator));
    new RunTable(tables)
        .save(
            tables.scan(
                Schema.RUNS,
                new Scan(),
                row -> new StoredRun(engines.decodeRun(RunCells.body(row)), head(row).path())));
  }

  /** An upgrade that was cut short has left summaries already. */
  private static OldHead head(Result row) {
    byte[] bytes = row.getValue(Schema.DATA, Schema.VALUE);
    if (OLD_HEAD.wrote(bytes)) {
      return OLD_HEAD.decode(bytes);
    }
    RunSummary summary = RunCells.summary(row);
    return new OldHead(summary.unitKey(), summary.path());
  }

  private static OldHead readOldHead(Decoder in) throws IOException {
    List<String> texts =
        List.of(in.text(), in.text(), in.text(), in.text(), in.text(), in.text(), in.text());
    in.number();
    in.number();
    in.flag();
    return new OldHead(texts.get(3), in.text());
  }

  /** Format 1's index of runs by family, which nothing read. */
  static void dropFamilies(Admin admin) throws IOException {
    TableName families = TableName.valueOf(Schema.NAMESPACE, "families");
    if (admin.tableExists(families)) {
      if (admin.isTableEnabled(families)) {
        admin.disableTable(families);
      }
      admin.deleteTable(families);
    }
  }

  /** Advice may outlive its runs. Its key then loses any words that its masked name lacks. */
  private static String unitKey(Recommendation advice, Map<String, String> renamed) {
    String key = advice.unitKey();
    boolean masked = advice.jobName().contains("?") && key.equals(advice.family());
    String hash = key.substring(FamilyKey.withoutHash(key).length());
    return renamed.getOrDefault(key, masked ? FamilyKey.readable(advice.jobName()) + hash : key);
  }

  /** What the next night works out again is deleted, where writing it again would not clean it. */
  private static List<Mutation> cleaned(
      Result row, Schema table, Set<String> oldKeys, Engines engines) {
    Codec<?> codec =
        Stream.concat(DERIVED.stream(), engines.otherCodecs().stream())
            .filter(kind -> kind.wrote(row.value()))
            .findFirst()
            .orElse(null);
    if (codec == null || isClean(codec.texts(row.value()), oldKeys)) {
      return List.of();
    }
    byte[] again = codec.rewrite(row.value());
    return List.of(
        table != Schema.RESULTS && isClean(codec.texts(again), oldKeys)
            ? Schema.put(row.getRow(), again)
            : new Delete(row.getRow()));
  }

  private static boolean isClean(List<String> texts, Set<String> oldKeys) {
    return texts.stream()
        .allMatch(
            text ->
                !oldKeys.contains(text)
                    && UserText.withoutSecrets(text).equals(text)
                    && JVM_FLAG
                        .matcher(text)
                        .results()
                        .allMatch(flag -> JvmOptions.kept(flag.group()).equals(flag.group())));
  }

  private static List<Mutation> unmaskedEntry(Result row) {
    SourceEntry entry = Codecs.SOURCE.decode(row.value());
    return Arrays.equals(row.getRow(), Keys.source(entry.cluster(), entry.file().path()))
        ? List.of()
        : List.of(new Delete(row.getRow()));
  }

  /** HBase keeps what was overwritten or deleted in its files until it has written them anew. */
  static void compact(Admin admin, boolean waiting) throws IOException {
    long start = System.currentTimeMillis();
    for (Schema table : Schema.values()) {
      admin.flush(table.table());
      admin.majorCompact(table.table());
    }
    for (Schema table : Schema.values()) {
      while (waiting && !isCompacted(admin, table, start)) {
        if (System.currentTimeMillis() - start > LONGEST_COMPACTION.toMillis()) {
          throw new IOException(
              "HBase has not compacted %s within an hour. Run jobfit again."
                  .formatted(table.table()));
        }
        Uninterruptibles.sleepUninterruptibly(100, TimeUnit.MILLISECONDS);
      }
    }
  }

  private static boolean isCompacted(Admin admin, Schema table, long sinceMs) throws IOException {
    for (ServerName server : admin.getRegionServers()) {
      for (RegionMetrics region : admin.getRegionMetrics(server, table.table())) {
        if (region.getStoreFileCount() > region.getStoreCount()
            || (region.getStoreFileCount() > 0
                && region.getLastMajorCompactionTimestamp() < sinceMs)) {
          return false;
        }
      }
    }
    return admin.getCompactionState(table.table()) == CompactionState.NONE;
  }
}
