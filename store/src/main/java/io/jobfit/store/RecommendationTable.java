package io.jobfit.store;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.StoredAdvice;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.spark.api.java.JavaRDD;

/**
 * The {@code recommendations} table. Each version of a subject's advice has a row that is kept, and
 * one more row, without a version in its key, names the current one.
 */
public final class RecommendationTable {
  private static final byte[] STATE = Bytes.toBytes("state");
  private static final byte[] CURRENT = Bytes.toBytes("current");

  private final SparkTables tables;

  private record Subject(String subject, String cluster) implements Serializable {
    byte[] row() {
      return Keys.texts(subject, cluster);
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
    tables.inPartitions(answers, RecommendationTable::propose).count();
    JavaRDD<Subject> unanswered =
        tables
            .scan(
                Schema.RECOMMENDATIONS,
                new Scan().addColumn(Schema.DATA, CURRENT),
                row -> Keys.parts(row.getRow()))
            .map(parts -> new Subject(parts.get(0), parts.get(1)))
            .subtract(answers.map(answer -> new Subject(answer.subject(), answer.cluster())));
    tables.mutate(Schema.RECOMMENDATIONS, unanswered.map(subject -> new Delete(subject.row())));
  }

  /** A version is named as current only once it is stored. */
  private static List<String> propose(Iterator<Recommendation> answers, Connection connection)
      throws IOException {
    try (Table table = connection.getTable(Schema.RECOMMENDATIONS.table())) {
      while (answers.hasNext()) {
        Recommendation answer = answers.next();
        byte[] row = Keys.texts(answer.subject(), answer.cluster(), answer.version());
        byte[] advice = Codecs.RECOMMENDATION.encode(answer);
        Put proposal =
            new Put(row)
                .addColumn(Schema.DATA, Schema.VALUE, advice)
                .addColumn(Schema.DATA, STATE, Bytes.toBytes(StoredAdvice.PROPOSED));
        CheckAndMutate ifNew =
            CheckAndMutate.newBuilder(row).ifNotExists(Schema.DATA, STATE).build(proposal);
        if (!table.checkAndMutate(ifNew).isSuccess()) {
          table.put(new Put(row).addColumn(Schema.DATA, Schema.VALUE, advice));
        }
        table.put(
            new Put(new Subject(answer.subject(), answer.cluster()).row())
                .addColumn(Schema.DATA, CURRENT, Bytes.toBytes(answer.version())));
      }
    }
    return List.of();
  }

  private static StoredAdvice decode(Result row) {
    return new StoredAdvice(
        Codecs.RECOMMENDATION.decode(row.getValue(Schema.DATA, Schema.VALUE)),
        Bytes.toString(row.getValue(Schema.DATA, STATE)));
  }
}
