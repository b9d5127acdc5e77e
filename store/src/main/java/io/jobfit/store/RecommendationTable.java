package io.jobfit.store;

import com.google.common.collect.Iterators;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.AdviceHistory;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.outcome.RecommendationManager.Review;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.StoredAdvice;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hbase.client.Connection;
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
public final class RecommendationTable {
  private static final int ANSWERS_PER_CALL = 100;
  private static final byte[] STATE = Bytes.toBytes("state");
  private static final byte[] CURRENT = Bytes.toBytes("current");

  private static final byte[] OUTCOME = Bytes.toBytes("outcome");
  private static final byte[] FOR_THE_TUNER = Bytes.toBytes(TunerFiles.ENTRY_COLUMN);

  private final SparkTables tables;

  private record UnitKey(String unitKey, String cluster) implements Serializable {
    byte[] row() {
      return Keys.texts(unitKey, cluster);
    }
  }

  RecommendationTable(SparkTables tables) {
    this.tables = tables;
  }

  /** Every version that was ever proposed. */
  public JavaRDD<StoredAdvice> all() {
    return tables.scan(
        Schema.RECOMMENDATIONS,
        new Scan().addColumn(Schema.DATA, Schema.VALUE).addColumn(Schema.DATA, STATE),
        RecommendationTable::decode);
  }

  /** The latest sweep's answer for each subject. */
  public JavaRDD<StoredAdvice> current() {
    JavaRDD<byte[]> rows =
        tables.scan(
            Schema.RECOMMENDATIONS,
            new Scan().addColumn(Schema.DATA, CURRENT),
            row -> Bytes.add(row.getRow(), Keys.texts(Bytes.toString(row.value()))));
    return tables.get(Schema.RECOMMENDATIONS, rows, Get::new, RecommendationTable::decode);
  }

  /**
   * Makes these the current answers, and leaves any other subject with none. A version that is
   * already known keeps its state. The answers are read twice, so persist them first.
   */
  public void replaceCurrent(JavaRDD<Recommendation> answers) {
    tables.inPartitions(answers, RecommendationTable::proposeAll).count();
    JavaRDD<UnitKey> unanswered =
        tables
            .scan(
                Schema.RECOMMENDATIONS,
                new Scan().addColumn(Schema.DATA, CURRENT),
                row -> Keys.parts(row.getRow()))
            .map(parts -> new UnitKey(parts.get(0), parts.get(1)))
            .subtract(answers.map(answer -> new UnitKey(answer.unitKey(), answer.cluster())));
    tables.mutate(Schema.RECOMMENDATIONS, unanswered.map(unit -> new Delete(unit.row())));
  }

  /** What each subject has been advised, by its cluster and key. */
  public JavaPairRDD<Tuple2<String, String>, AdviceHistory> past() {
    return tables
        .scan(
            Schema.RECOMMENDATIONS,
            new Scan()
                .addColumn(Schema.DATA, Schema.VALUE)
                .addColumn(Schema.DATA, OUTCOME)
                .addColumn(Schema.DATA, CURRENT),
            RecommendationTable::pastOf)
        .mapToPair(past -> past)
        .reduceByKey(AdviceHistory::plus);
  }

  private static Tuple2<Tuple2<String, String>, AdviceHistory> pastOf(Result row) {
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

  /** Stores versions that were never the current answer. */
  public void saveVersions(JavaRDD<Recommendation> versions) {
    tables.put(
        Schema.RECOMMENDATIONS,
        versions,
        advice -> put(advice).addColumn(Schema.DATA, STATE, Bytes.toBytes(StoredAdvice.PROPOSED)));
  }

  /**
   * Stores every version anew, with its outcome, under the cluster and subject that it is given.
   * One that has moved, or can no longer be pasted, leaves its subject without a current answer.
   */
  void refile(Function<StoredAdvice, Recommendation> filed) {
    Scan versions =
        new Scan()
            .addColumn(Schema.DATA, Schema.VALUE)
            .addColumn(Schema.DATA, STATE)
            .addColumn(Schema.DATA, OUTCOME);
    tables.mutate(
        Schema.RECOMMENDATIONS,
        tables.scan(
            Schema.RECOMMENDATIONS, versions, row -> refiled(row, filed.call(decode(row)))));
    tables.mutate(
        Schema.RECOMMENDATIONS,
        tables
            .scan(Schema.RECOMMENDATIONS, versions, row -> left(row, filed.call(decode(row))))
            .flatMap(List::iterator));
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
    Mutation current = new Delete(new UnitKey(key.get(0), key.get(1)).row());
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

  private static byte[] row(Recommendation advice) {
    return Keys.texts(advice.unitKey(), advice.cluster(), advice.version());
  }

  /** Of versions that are stored already. */
  public void saveOutcomes(JavaRDD<Outcome> outcomes) {
    tables.put(
        Schema.RECOMMENDATIONS,
        outcomes,
        outcome ->
            new Put(Keys.texts(outcome.unitKey(), outcome.cluster(), outcome.version()))
                .addColumn(Schema.DATA, STATE, Bytes.toBytes(outcome.state().label()))
                .addColumn(Schema.DATA, OUTCOME, Codecs.OUTCOME.encode(outcome)));
  }

  /** Stores the tuner's entry of each tuning unit, which must have a current answer. */
  public void saveForTheTuner(JavaRDD<Review> reviews) {
    tables.put(
        Schema.RECOMMENDATIONS,
        reviews,
        review ->
            new Put(new UnitKey(review.advice().unitKey(), review.advice().cluster()).row())
                .addColumn(Schema.DATA, FOR_THE_TUNER, Bytes.toBytes(review.forTheTuner())));
  }

  /** The line of each {@link TunerEntry}, by its unit's key. */
  public JavaPairRDD<String, String> forTheTuner() {
    return JavaPairRDD.fromJavaRDD(
        tables.scan(
            Schema.RECOMMENDATIONS,
            new Scan().addColumn(Schema.DATA, FOR_THE_TUNER),
            row -> new Tuple2<>(Keys.parts(row.getRow()).get(0), Bytes.toString(row.value()))));
  }

  private static List<String> proposeAll(Iterator<Recommendation> answers, Connection connection)
      throws IOException {
    try (Table table = connection.getTable(Schema.RECOMMENDATIONS.table())) {
      for (Iterator<List<Recommendation>> batches = Iterators.partition(answers, ANSWERS_PER_CALL);
          batches.hasNext(); ) {
        propose(batches.next(), table);
      }
    }
    return List.of();
  }

  /**
   * A version is named as current only once it is stored. Only this run writes, so the check holds.
   */
  private static void propose(List<Recommendation> answers, Table table) throws IOException {
    List<Put> versions = answers.stream().map(RecommendationTable::put).toList();
    boolean[] known =
        table.exists(
            versions.stream()
                .map(version -> new Get(version.getRow()).addColumn(Schema.DATA, STATE))
                .toList());
    for (int i = 0; i < known.length; i++) {
      if (!known[i]) {
        versions.get(i).addColumn(Schema.DATA, STATE, Bytes.toBytes(StoredAdvice.PROPOSED));
      }
    }
    table.put(versions);
    table.put(
        answers.stream()
            .map(
                answer ->
                    new Put(new UnitKey(answer.unitKey(), answer.cluster()).row())
                        .addColumn(Schema.DATA, CURRENT, Bytes.toBytes(answer.version())))
            .toList());
  }

  private static StoredAdvice decode(Result row) {
    return new StoredAdvice(
        Codecs.RECOMMENDATION.decode(row.getValue(Schema.DATA, Schema.VALUE)),
        Bytes.toString(row.getValue(Schema.DATA, STATE)));
  }
}
