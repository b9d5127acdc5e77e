package io.jobfit.store;

import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.run.UnitKey;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.StoredAdvice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import scala.Tuple2;

/**
 * The {@code recommendations} table. Each version of a subject's advice has a row that is kept, and
 * one more row, without a version in its key, names the current one and has the tuner's entry.
 */
public record RecommendationTable(SparkTables tables) {
  private static final int ANSWERS_PER_CALL = 100;
  private static final byte[] STATE = Bytes.toBytes("state");
  private static final byte[] CURRENT = Bytes.toBytes("current");

  private static final byte[] OUTCOME = Bytes.toBytes("outcome");
  private static final byte[] FOR_THE_TUNER = Bytes.toBytes(TunerFiles.ENTRY_COLUMN);

  /** Every version that was ever proposed. */
  public JavaRDD<StoredAdvice> all() {
    return scan(RecommendationTable::decode, Schema.VALUE, STATE);
  }

  /** The latest sweep's answer for each subject. */
  public JavaRDD<StoredAdvice> current() {
    JavaRDD<byte[]> rows =
        scan(row -> Bytes.add(row.getRow(), Keys.texts(Bytes.toString(row.value()))), CURRENT);
    return tables.get(Schema.RECOMMENDATIONS, rows, Get::new, RecommendationTable::decode);
  }

  /** Makes these the current answers, and stores their outcomes. */
  public void save(JavaRDD<Review> reviews) {
    tables
        .inBatches(
            reviews,
            ANSWERS_PER_CALL,
            (some, results, runs) -> {
              results.advise(some);
              return List.of();
            })
        .count();
  }

  /** Leaves every other subject without a current answer. */
  public void retain(JavaRDD<UnitKey> units) {
    JavaRDD<String> unanswered =
        scan(row -> Bytes.toString(row.getRow()), CURRENT)
            .subtract(units.map(unit -> Bytes.toString(unitRow(unit))), tables.parallelism());
    tables.mutate(Schema.RECOMMENDATIONS, unanswered.map(key -> new Delete(Bytes.toBytes(key))));
  }

  /** What each subject has been advised, by its cluster and key. */
  public JavaPairRDD<Tuple2<String, String>, AdviceHistory> past() {
    return scan(RecommendationTable::pastOf, Schema.VALUE, OUTCOME, CURRENT)
        .mapToPair(past -> past)
        .reduceByKey(AdviceHistory::plus);
  }

  static Tuple2<Tuple2<String, String>, AdviceHistory> pastOf(Result row) {
    List<String> key = Keys.parts(row.getRow());
    byte[] current = row.getValue(Schema.DATA, CURRENT);
    byte[] outcome = row.getValue(Schema.DATA, OUTCOME);
    List<AdviceHistory.AdviceVersion> versions = new ArrayList<>();
    if (current == null) {
      Recommendation advice = Codecs.RECOMMENDATION.decode(row.getValue(Schema.DATA, Schema.VALUE));
      if (!advice.changes().isEmpty()) {
        versions.add(
            new AdviceHistory.AdviceVersion(
                advice,
                outcome == null ? Outcome.proposed(advice) : Codecs.OUTCOME.decode(outcome)));
      }
    }
    return new Tuple2<>(
        new Tuple2<>(key.get(1), key.get(0)),
        new AdviceHistory(current == null ? null : Bytes.toString(current), versions));
  }

  /**
   * Stores every version anew, with its outcome, under the cluster and subject that it is given.
   * One that has moved, or can no longer be pasted, leaves its subject without a current answer.
   */
  void refile(Function<StoredAdvice, Recommendation> filed) {
    byte[][] columns = {Schema.VALUE, STATE, OUTCOME};
    tables.mutate(
        Schema.RECOMMENDATIONS, scan(row -> refiled(row, filed.call(decode(row))), columns));
    tables.mutate(
        Schema.RECOMMENDATIONS,
        scan(row -> left(row, filed.call(decode(row))), columns).flatMap(List::iterator));
  }

  /** Stores one cluster's versions, their outcomes, and which is current, as another's too. */
  void copy(String from, String to) {
    tables.mutate(
        Schema.RECOMMENDATIONS,
        scan(row -> copied(row, from, to), Schema.VALUE, STATE, OUTCOME, CURRENT)
            .flatMap(List::iterator));
  }

  private static List<Mutation> copied(Result row, String from, String to) {
    List<String> key = Keys.parts(row.getRow());
    if (!key.get(1).equals(from)) {
      return List.of();
    }
    byte[] current = row.getValue(Schema.DATA, CURRENT);
    return List.of(
        current == null
            ? refiled(row, decode(row).advice().rekeyed(to, key.get(0)))
            : new Put(Keys.texts(key.get(0), to)).addColumn(Schema.DATA, CURRENT, current));
  }

  private static Mutation refiled(Result row, Recommendation advice) {
    Put put = put(advice).addColumn(Schema.DATA, STATE, row.getValue(Schema.DATA, STATE));
    byte[] outcome = row.getValue(Schema.DATA, OUTCOME);
    return outcome == null
        ? put
        : put.addColumn(
            Schema.DATA,
            OUTCOME,
            Codecs.OUTCOME.encode(
                Codecs.OUTCOME.decode(outcome).rekeyed(advice.cluster(), advice.unitKey())));
  }

  private static List<Mutation> left(Result row, Recommendation advice) {
    List<String> key = Keys.parts(row.getRow());
    Mutation current = new Delete(Keys.texts(key.get(0), key.get(1)));
    if (!Arrays.equals(row.getRow(), row(advice))) {
      return List.of(current, new Delete(row.getRow()));
    }
    return advice.changes().stream()
            .allMatch(change -> new JvmOptions(change.recommended()).rewritable())
        ? List.of()
        : List.of(current);
  }

  private static Put put(Recommendation advice) {
    return Schema.put(row(advice), Codecs.RECOMMENDATION.encode(advice));
  }

  static byte[] unitRow(UnitKey unit) {
    return Keys.texts(unit.unitKey(), unit.cluster());
  }

  private static byte[] row(Recommendation advice) {
    return Keys.texts(advice.unitKey(), advice.cluster(), advice.version());
  }

  /** The line of each {@link TunerEntry}, by its unit's key. */
  public JavaPairRDD<String, String> forTheTuner() {
    return JavaPairRDD.fromJavaRDD(
        scan(
            row -> new Tuple2<>(Keys.parts(row.getRow()).get(0), Bytes.toString(row.value())),
            FOR_THE_TUNER));
  }

  /**
   * A withdrawal is stored before anything that follows from it, and a version is named as current
   * only once it is stored. One that is known already keeps its state: only this run writes, so the
   * check holds.
   */
  static void save(List<Review> reviews, Table table) throws IOException {
    table.put(
        reviews.stream()
            .flatMap(review -> review.inherited().stream())
            .map(advice -> proposed(put(advice)))
            .toList());
    table.put(
        reviews.stream()
            .flatMap(review -> review.outcomes().stream())
            .map(RecommendationTable::put)
            .toList());
    List<Put> versions = reviews.stream().map(review -> put(review.advice())).toList();
    boolean[] known =
        table.exists(
            versions.stream()
                .map(version -> new Get(version.getRow()).addColumn(Schema.DATA, STATE))
                .toList());
    for (int i = 0; i < known.length; i++) {
      if (!known[i]) {
        proposed(versions.get(i));
      }
    }
    table.put(versions);
    table.put(
        reviews.stream()
            .map(
                review ->
                    new Put(
                            unitRow(
                                new UnitKey(review.advice().cluster(), review.advice().unitKey())))
                        .addColumn(Schema.DATA, CURRENT, Bytes.toBytes(review.advice().version()))
                        .addColumn(Schema.DATA, FOR_THE_TUNER, Bytes.toBytes(review.forTheTuner())))
            .toList());
  }

  private static Put proposed(Put version) {
    return version.addColumn(Schema.DATA, STATE, Bytes.toBytes(StoredAdvice.PROPOSED));
  }

  private static Put put(Outcome outcome) {
    return new Put(Keys.texts(outcome.unitKey(), outcome.cluster(), outcome.version()))
        .addColumn(Schema.DATA, STATE, Bytes.toBytes(outcome.state().label()))
        .addColumn(Schema.DATA, OUTCOME, Codecs.OUTCOME.encode(outcome));
  }

  private <R> JavaRDD<R> scan(Function<Result, R> decode, byte[]... columns) {
    Scan scan = new Scan();
    for (byte[] column : columns) {
      scan.addColumn(Schema.DATA, column);
    }
    return tables.scan(Schema.RECOMMENDATIONS, scan, decode);
  }

  private static StoredAdvice decode(Result row) {
    return new StoredAdvice(
        Codecs.RECOMMENDATION.decode(row.getValue(Schema.DATA, Schema.VALUE)),
        Bytes.toString(row.getValue(Schema.DATA, STATE)));
  }
}
