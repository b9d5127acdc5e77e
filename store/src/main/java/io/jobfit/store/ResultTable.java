package io.jobfit.store;

import io.jobfit.contract.Hashes;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.FamilyScore;
import io.jobfit.core.codec.Codec;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.grid.FamilyGrid;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sitewide.SiteSaving;
import io.jobfit.core.sizing.SizingResult;
import io.jobfit.store.codec.Codecs;
import java.io.Serializable;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;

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
          row -> Keys.texts(row.cluster(), row.jobId(), Integer.toString(row.completeness())));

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

  /** A kind of result: the start of its row keys, its codec, and the rest of a row's key. */
  public record Kind<T>(String name, CodecOf<T> codec, Function<T, byte[]> key)
      implements Serializable {
    private byte[] row(T result) throws Exception {
      return Bytes.add(Keys.texts(name), key.call(result));
    }
  }

  /** A codec does not travel to the executors, so each looks it up. */
  public interface CodecOf<T> extends Serializable {
    Codec<T> get();
  }

  public JavaRDD<T> all() {
    CodecOf<T> codec = kind.codec;
    return tables.scan(
        Schema.RESULTS, Schema.rowsOf(kind.name), row -> codec.get().decode(row.value()));
  }

  /**
   * Stores these, and then deletes the others of their kind. They are read twice, so persist them.
   */
  public void replace(JavaRDD<T> results) {
    Kind<T> its = kind;
    save(results);
    delete(keys().subtract(results.map(result -> Bytes.toString(its.row(result)))));
  }

  /** Stores these beside the others. */
  public void save(JavaRDD<T> results) {
    Kind<T> its = kind;
    tables.put(
        Schema.RESULTS,
        results,
        result -> Schema.put(its.row(result), its.codec.get().encode(result)));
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
