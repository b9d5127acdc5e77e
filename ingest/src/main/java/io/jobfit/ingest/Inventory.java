package io.jobfit.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import io.jobfit.core.engine.LogReaders;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.Problem;
import io.jobfit.core.files.SourceFile;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.FileStamp;
import io.jobfit.store.row.SourceEntry;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Every file under the roots, with its entry in the ledger. Most files are as the ledger has them,
 * and so are all that share a job with them. Those stay in Spark's compact rows, and only the
 * others become objects to be read or shuffled.
 */
final class Inventory implements AutoCloseable {
  private static final int FILES_PER_TASK = 2000;

  private static final StructType LISTED =
      new StructType()
          .add("masked_path", DataTypes.StringType)
          .add("path", DataTypes.StringType)
          .add("size", DataTypes.LongType)
          .add("modified_ms", DataTypes.LongType);

  /**
   * A file that is missing has only its masked path. The entry is null if the file has changed.
   * Groups are the hashes of its jobs, and of the log that it is a part of. A configuration has the
   * hash of its own stamp, and a history that of the configuration that it was read with.
   */
  private static final StructType COLUMNS =
      LISTED
          .add("entry", DataTypes.BinaryType)
          .add("groups", DataTypes.createArrayType(DataTypes.LongType))
          .add("touched", DataTypes.BooleanType)
          .add("own_stamp", DataTypes.LongType)
          .add("conf_stamp", DataTypes.LongType)
          .add("tally", DataTypes.StringType)
          .add("problem", DataTypes.StringType);

  private final Dataset<Row> all;
  private final Dataset<Row> present;
  private final LogReaders readers;

  /** The sorted hashes of the groups that may have to be read. A chance match only costs time. */
  private long[] involved;

  Inventory(JavaRDD<SourceFile> listing, Dataset<Row> ledger, LogReaders readers) {
    this.readers = readers;
    all =
        ledger
            .sparkSession()
            .createDataFrame(
                listing.map(
                    file ->
                        RowFactory.create(
                            file.maskedPath(), file.path(), file.size(), file.modifiedMs())),
                LISTED)
            .repartition(functions.col("masked_path"))
            .dropDuplicates("masked_path", "path")
            .join(ledger, "masked_path", "full_outer")
            .map((MapFunction<Row, Row>) row -> described(row, readers), Encoders.row(COLUMNS))
            .persist();
    present = all.where("path is not null");
    // A configuration may have come in a run that was not shown its history.
    Dataset<Row> unpaired =
        present
            .where("own_stamp is not null and not touched")
            .selectExpr("groups[0] as job", "own_stamp")
            .join(
                present
                    .where("conf_stamp is not null")
                    .selectExpr("groups[0] as job", "conf_stamp"),
                "job")
            .where("own_stamp != conf_stamp")
            .selectExpr("array(job) as groups");
    involved = groupsOf(present.where("touched").select("groups").union(unpaired));
    // A file of several groups is read with the companions of all.
    involve(groupsOf(present.where("size(groups) > 1").filter(isInvolved())));
  }

  private static Row described(Row row, LogReaders readers) {
    if (row.isNullAt(1)) {
      return RowFactory.create(Arrays.copyOf(new Object[] {row.get(0)}, COLUMNS.size()));
    }
    ListedFile listed = listed(row, readers);
    SourceEntry known = listed.known();
    Optional<Companion> companion = readers.asCompanion(listed.file());
    FileOutcome outcome =
        known == null ? null : new FileOutcome(known, false, listed.file().reasonToSkip() != null);
    return RowFactory.create(
        row.get(0),
        row.get(1),
        row.get(2),
        row.get(3),
        known == null ? null : row.get(4),
        groups(listed, readers),
        listed.touchesItsJob(readers),
        known != null && companion.filter(Companion::isConf).isPresent()
            ? hash(known.file())
            : null,
        known != null && companion.isEmpty() && !known.jobIds().isEmpty()
            ? hash(known.conf())
            : null,
        outcome == null ? null : outcome.tally().name(),
        outcome != null && outcome.isNamed() ? outcome.problem().reason() : null);
  }

  private static long hash(@Nullable FileStamp stamp) {
    return stamp == null
        ? 0
        : Hashing.murmur3_128()
            .newHasher()
            .putUnencodedChars(stamp.path())
            .putLong(stamp.size())
            .putLong(stamp.modifiedMs())
            .hash()
            .asLong();
  }

  private static ListedFile listed(Row row, LogReaders readers) {
    return ListedFile.of(
        new SourceFile(row.getString(1), row.getLong(2), row.getLong(3)),
        row.isNullAt(4) ? null : Codecs.SOURCE.decode((byte[]) row.get(4)),
        readers);
  }

  private static long[] groups(ListedFile listed, LogReaders readers) {
    return listed
        .groups(readers)
        .mapToLong(group -> Hashing.murmur3_128().hashString(group, UTF_8).asLong())
        .toArray();
  }

  private static long[] groupsOf(Dataset<Row> files) {
    return files
        .selectExpr("explode(groups)")
        .javaRDD()
        .mapPartitions(
            rows ->
                List.of(
                        Longs.toArray(
                            Lists.newArrayList(Iterators.transform(rows, row -> row.getLong(0)))))
                    .iterator())
        .collect()
        .stream()
        .flatMapToLong(LongStream::of)
        .sorted()
        .toArray();
  }

  private void involve(long[] more) {
    involved = LongStream.concat(LongStream.of(involved), LongStream.of(more)).sorted().toArray();
  }

  /** Involves the jobs of these files too, which their names did not tell. */
  void involve(JavaRDD<ListedFile> misnamed) {
    LogReaders its = readers;
    involve(
        misnamed.map(listed -> groups(listed, its)).collect().stream()
            .flatMapToLong(LongStream::of)
            .toArray());
  }

  private Column isInvolved() {
    Broadcast<long[]> groups =
        JavaSparkContext.fromSparkContext(all.sparkSession().sparkContext()).broadcast(involved);
    UDF1<Long, Boolean> isOne = group -> Arrays.binarySearch(groups.value(), group) >= 0;
    UserDefinedFunction test = functions.udf(isOne, DataTypes.BooleanType);
    return functions
        .col("touched")
        .or(functions.exists(functions.col("groups"), group -> test.apply(group)));
  }

  /** The files that are new or changed, and all that reading them may take. */
  JavaRDD<ListedFile> involvedFiles() {
    LogReaders its = readers;
    int tasks =
        Math.max(
            all.sparkSession().sparkContext().defaultParallelism(),
            involved.length / FILES_PER_TASK);
    return present.filter(isInvolved()).repartition(tasks).javaRDD().map(row -> listed(row, its));
  }

  /** What the ledger says of each of the others: its tally, and its problem if that is named. */
  JavaRDD<FileOutcome.Counted> otherFiles() {
    return present
        .filter(functions.not(isInvolved()))
        .selectExpr("tally", "problem", "if(problem is null, null, masked_path)")
        .javaRDD()
        .map(
            row ->
                new FileOutcome.Counted(
                    FileOutcome.Tally.valueOf(row.getString(0)),
                    row.isNullAt(1) ? null : new Problem(row.getString(2), row.getString(1))));
  }

  /** The masked paths that only the ledger has. */
  JavaRDD<String> missing() {
    return all.where("path is null").select("masked_path").javaRDD().map(row -> row.getString(0));
  }

  @Override
  public void close() {
    all.unpersist(false);
  }
}
