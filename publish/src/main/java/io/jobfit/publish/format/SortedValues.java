package io.jobfit.publish.format;

import com.google.common.collect.PeekingIterator;
import io.jobfit.store.export.TableDefinition.Position;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Sorts the rows of many tables as one Dataset, which costs one plan and one shuffle for all. Each
 * row is an opaque value, with the number of its group and its position there.
 */
public final class SortedValues {
  private static final StructType SCHEMA =
      new StructType()
          .add("group", DataTypes.LongType, false)
          .add("gain", DataTypes.DoubleType, false)
          .add("key", DataTypes.StringType, false)
          .add("number", DataTypes.LongType, false)
          .add("value", DataTypes.BinaryType, false);

  private SortedValues() {}

  public static Row row(long group, Position position, byte[] value) {
    return RowFactory.create(group, position.gain(), position.key(), position.number(), value);
  }

  public static long group(Row row) {
    return row.getLong(0);
  }

  public static String key(Row row) {
    return row.getString(2);
  }

  public static byte[] value(Row row) {
    return row.getAs(4);
  }

  /**
   * In even ranges, so that several tasks share a large group. The rows are read twice, so persist
   * them.
   */
  public static JavaRDD<Row> inRanges(SparkSession spark, JavaRDD<Row> rows) {
    return dataset(spark, rows)
        .repartitionByRange(Tasks.perStage(rows), order())
        .sortWithinPartitions(order())
        .javaRDD();
  }

  /** With all rows of a group in one task. */
  public static JavaRDD<Row> inGroups(SparkSession spark, JavaRDD<Row> rows) {
    return dataset(spark, rows)
        .repartition(Tasks.perStage(rows), functions.col("group"))
        .sortWithinPartitions(order())
        .javaRDD();
  }

  /** Takes the rows that come next, as long as they are of this group. */
  public static Iterator<Row> ofGroup(long group, PeekingIterator<Row> rows) {
    return new Prefix<>(rows, row -> group(row) == group);
  }

  private static Dataset<Row> dataset(SparkSession spark, JavaRDD<Row> rows) {
    return spark.createDataFrame(rows, SCHEMA);
  }

  private static Column[] order() {
    return new Column[] {
      functions.col("group"),
      functions.col("gain").desc(),
      functions.col("key"),
      functions.col("number")
    };
  }
}
