package io.jobfit.store;

import com.google.common.collect.Iterables;
import io.jobfit.contract.Hashes;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sitewide.SiteSaving;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.HourFacts;
import io.jobfit.store.row.Memo;
import io.jobfit.store.row.SweptUnit;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The rows of one kind in the {@code results} table. Only the latest are kept. */
public record ResultTable<T>(SparkTables tables, Kind<T> kind) {
  public static final Kind<FamilyScore> BACKTESTS =
      new Kind<>(
          "backtest",
          () -> Codecs.BACKTEST,
          row -> Keys.texts(row.cluster(), row.unitKey(), row.family()));

  public static final Kind<Diagnosis> DIAGNOSIS =
      new Kind<>(
          "checkup",
          () -> Codecs.DIAGNOSIS,
          row -> Keys.texts(row.cluster(), row.unitKey(), row.family()));
  public static final Kind<UnusualRun> UNUSUAL_RUNS =
      new Kind<>(
          "unusual", () -> Codecs.UNUSUAL_RUN, row -> Keys.texts(row.cluster(), row.jobId()));
  public static final Kind<SiteAdvice> SITE_DEFAULTS =
      new Kind<>("site", () -> Codecs.SITE_ADVICE, row -> Keys.texts(row.cluster(), row.side()));

  /** Those that wait for a longer history. */
  public static final Kind<SiteAdvice> WITHHELD_SITE_DEFAULTS =
      new Kind<>(
          "site-withheld", () -> Codecs.SITE_ADVICE, row -> Keys.texts(row.cluster(), row.side()));

  /** All that were ever advised, which later runs may inherit. */
  public static final Kind<SiteAdvice> PAST_SITE_DEFAULTS =
      new Kind<>(
          "site-past",
          () -> Codecs.SITE_ADVICE,
          row -> Keys.texts(row.cluster(), Hashes.of(row.lines().toString())));

  public static final Kind<SiteException> SITE_EXCEPTIONS =
      new Kind<>(
          "exception",
          () -> Codecs.SITE_EXCEPTION,
          row -> Keys.texts(row.cluster(), row.unitKey(), row.side()));

  public static final Kind<SiteSaving> SITE_SAVINGS =
      new Kind<>(
          "site-saving",
          () -> Codecs.SITE_SAVING,
          row -> Keys.texts(row.cluster(), row.unitKey(), row.side()));

  /**
   * What is kept of deleted runs, so that their cost stays. A poorer reading never replaces a
   * better.
   */
  public static final Kind<RunSummary> DELETED_RUNS =
      new Kind<>(
          "deleted-run",
          () -> Codecs.RUN_SUMMARY,
          row ->
              Keys.texts(
                  row.cluster(),
                  Keys.saltText(row.jobId()),
                  row.jobId(),
                  Integer.toString(row.completeness())));

  public static final Kind<FamilyGrid> GRID =
      new Kind<>(
          "grid", () -> Codecs.GRID, row -> Keys.texts(row.cluster(), row.unitKey(), row.family()));

  /** The advice for jobs that have only been sampled. */
  public static final Kind<RecommendationManager.Review> FIRST_RUN_ADVICE =
      new Kind<>(
          "first-run",
          () -> Codecs.FIRST_RUN_ADVICE,
          row -> Keys.texts(row.advice().cluster(), row.advice().unitKey()));

  public static final Kind<SizingResult> SIZINGS =
      new Kind<>("sizing", () -> Codecs.SIZING, row -> Keys.texts(row.query()));

  /** Why each of the other queries has no answer. */
  public static final Kind<String> SIZING_PROBLEMS =
      new Kind<>("sizing-problem", () -> Codecs.SENTENCE, row -> Keys.texts(Hashes.of(row)));

  /** The advice of the latest published folder, which tonight's is compared with. */
  public static final Kind<Recommendation> PUBLISHED =
      new Kind<>(
          "published",
          () -> Codecs.RECOMMENDATION,
          row -> Keys.texts(row.cluster(), row.unitKey()));

  public static final Kind<HourFacts> HOUR_FACTS =
      new Kind<>(
          "memo-hour",
          () -> Codecs.HOUR_FACTS,
          row -> Keys.texts(row.key().toArray(String[]::new)));
  public static final Kind<SweptUnit> SWEPT =
      new Kind<>(
          "memo-sweep",
          () -> Codecs.SWEPT_UNIT,
          row -> Keys.texts(row.key().cluster(), row.key().unitKey()));

  /** The start of the names of the kinds that only save work. */
  private static final String MEMO = "memo-";

  static Kind<Memo> memos(String step) {
    return new Kind<>(
        MEMO + step,
        () -> Codecs.MEMO,
        row -> Keys.texts(row.key().cluster(), row.key().unitKey()));
  }

  /** Makes every step work all its results out again. */
  static void forgetMemos(SparkTables tables) {
    Scan memos =
        new Scan().setStartStopRowForPrefixScan(Bytes.toBytes(MEMO)).setFilter(new KeyOnlyFilter());
    tables.mutate(
        Schema.RESULTS, tables.scan(Schema.RESULTS, memos, row -> new Delete(row.getRow())));
  }

  /** A kind of result: the start of its row keys, its codec, and the rest of a row's key. */
  public record Kind<T>(String name, CodecOf<T> codec, Function<T, byte[]> key)
      implements Serializable {
    byte[] row(T result) throws Exception {
      return Bytes.add(Keys.texts(name), key.call(result));
    }

    Put put(T result) throws Exception {
      return Schema.put(row(result), codec.get().encode(result));
    }

    /** For a kind whose keys start with a cluster, and a family or script. */
    byte[] prefix(UnitKey unit) {
      return Keys.texts(name, unit.cluster(), unit.unitKey());
    }
  }

  /** A codec does not travel to the executors, so each looks it up. */
  public interface CodecOf<T> extends Serializable {
    Codec<T> get();
  }

  public JavaRDD<T> all() {
    return scan(Schema.rowsOf(kind.name));
  }

  /** For a kind whose keys begin with their cluster. */
  JavaRDD<T> of(String cluster) {
    return scan(Schema.rowsOf(kind.name + "\0" + cluster));
  }

  private JavaRDD<T> scan(Scan rows) {
    CodecOf<T> codec = kind.codec;
    return tables.scan(Schema.RESULTS, rows, row -> codec.get().decode(row.value()));
  }

  /**
   * Makes these the only rows of their kind. Only those that differ from the stored are written.
   */
  public void replace(JavaRDD<T> results) {
    Kind<T> its = kind;
    JavaPairRDD<String, byte[]> stored =
        JavaPairRDD.fromJavaRDD(
            tables.scan(
                Schema.RESULTS,
                Schema.rowsOf(kind.name),
                row -> new Tuple2<>(Bytes.toString(row.getRow()), row.value())));
    tables.mutate(
        Schema.RESULTS,
        results
            .mapToPair(
                result ->
                    new Tuple2<>(Bytes.toString(its.row(result)), its.codec.get().encode(result)))
            .cogroup(stored, tables.parallelism())
            .flatMap(
                row ->
                    change(
                            Bytes.toBytes(row._1()),
                            Iterables.getFirst(row._2()._1(), null),
                            Iterables.getFirst(row._2()._2(), null))
                        .iterator()));
  }

  private static List<Mutation> change(
      byte[] row, byte @Nullable [] now, byte @Nullable [] stored) {
    return now == null
        ? List.of(new Delete(row))
        : Arrays.equals(now, stored) ? List.of() : List.of(Schema.put(row, now));
  }

  /** Deletes the rows of all other families and scripts, where keys start with those. */
  public void retain(JavaRDD<UnitKey> units) {
    delete(
        keys()
            .keyBy(row -> String.join("\0", Keys.parts(Bytes.toBytes(row)).subList(1, 3)))
            .subtractByKey(
                units.mapToPair(unit -> new Tuple2<>(unit.cluster() + "\0" + unit.unitKey(), true)),
                tables.parallelism())
            .values());
  }

  /** Stores these beside the others. */
  public void save(JavaRDD<T> results) {
    Kind<T> its = kind;
    tables.put(Schema.RESULTS, results, its::put);
  }

  void remove(JavaRDD<T> results) {
    Kind<T> its = kind;
    tables.mutate(Schema.RESULTS, results.map(result -> new Delete(its.row(result))));
  }

  public void clear() {
    delete(keys());
  }

  private JavaRDD<String> keys() {
    return tables.scan(
        Schema.RESULTS,
        Schema.rowsOf(kind.name).setFilter(new KeyOnlyFilter()),
        row -> Bytes.toString(row.getRow()));
  }

  private void delete(JavaRDD<String> keys) {
    tables.mutate(Schema.RESULTS, keys.map(key -> new Delete(Bytes.toBytes(key))));
  }
}
