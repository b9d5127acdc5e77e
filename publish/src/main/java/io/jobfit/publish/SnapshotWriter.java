package io.jobfit.publish;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.publish.folder.Folder;
import io.jobfit.publish.format.SortedValues;
import io.jobfit.publish.format.Tasks;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.export.TableDefinition.Position;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.snapshot.SnapshotFiles;
import io.jobfit.store.snapshot.SnapshotIndex;
import io.jobfit.store.snapshot.SortedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Writes the index and the small files that {@code Snapshot} reads, on the executors. */
final class SnapshotWriter {
  private static final long FAMILIES_PER_PART = 2000;

  private SnapshotWriter() {}

  static int partsFor(long families) {
    return Math.toIntExact(2 + families / FAMILIES_PER_PART);
  }

  /** What the index has for every engine. */
  static List<JavaPairRDD<String, byte[]>> entries(
      JavaRDD<UnitHistory> units,
      JavaRDD<FamilySummary> families,
      JavaRDD<EncodedProfile> imported) {
    return List.of(
        units.flatMapToPair(SnapshotWriter::entries),
        families.mapToPair(
            family ->
                entry(SnapshotIndex.FAMILY, family.key(), Codecs.FAMILY_SUMMARY.encode(family))),
        JavaPairRDD.fromJavaRDD(
            units.mapPartitionsWithIndex(
                (task, some) ->
                    List.of(
                            entry(
                                SnapshotIndex.NAMES,
                                task.toString(),
                                Codecs.NAMES.encode(names(some))))
                        .iterator(),
                false)),
        imported.mapToPair(
            one -> entry(SnapshotIndex.IMPORTED, one.run().jobId(), one.profile().bytes())));
  }

  private static Iterator<Tuple2<String, byte[]>> entries(UnitHistory unit) {
    List<Tuple2<String, byte[]>> entries = new ArrayList<>();
    entries.add(
        entry(SnapshotIndex.UNIT, unit.unitKey(), Codecs.PACKED_RUNS.encode(unit.recent())));
    entries.add(
        entry(
            SnapshotIndex.USAGE,
            unit.cluster() + "\0" + unit.unitKey(),
            Codecs.USAGE.encode(unit.usage())));
    unit.families().stream()
        .map(family -> family.latest().family())
        .filter(family -> !family.equals(unit.unitKey()))
        .forEach(
            family ->
                entries.add(
                    entry(
                        SnapshotIndex.UNIT_OF_FAMILY,
                        family,
                        Codecs.SENTENCE.encode(unit.unitKey()))));
    return entries.iterator();
  }

  private static List<FamilyName> names(Iterator<UnitHistory> units) {
    List<FamilyName> names = new ArrayList<>();
    units.forEachRemaining(
        unit ->
            unit.families().stream()
                .map(FamilySummary::latest)
                .forEach(
                    run ->
                        names.add(
                            new FamilyName(
                                run.cluster(), run.unitKey(), run.family(), run.name()))));
    return names;
  }

  private static Tuple2<String, byte[]> entry(String kind, String name, byte[] value) {
    return new Tuple2<>(SnapshotIndex.key(kind, name), value);
  }

  static void writeIndex(
      SparkSession spark, Folder folder, int parts, List<JavaPairRDD<String, byte[]>> entries) {
    List<JavaRDD<Row>> rows = new ArrayList<>();
    entries.forEach(
        some ->
            rows.add(
                some.map(
                    entry ->
                        row(SnapshotFiles.indexPart(entry._1(), parts), entry._1(), entry._2()))));
    // An empty key in each part, so that every file is written.
    rows.add(
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(
                IntStream.range(0, parts).mapToObj(part -> row(part, "", new byte[0])).toList(),
                1));
    SortedValues.inGroups(spark, Tasks.union(rows))
        .foreachPartition(
            sorted -> {
              for (PeekingIterator<Row> left = Iterators.peekingIterator(sorted);
                  left.hasNext(); ) {
                int part = (int) SortedValues.group(left.peek());
                writeIndexPart(folder, part, SortedValues.ofGroup(part, left));
              }
            });
  }

  private static Row row(int part, String key, byte[] value) {
    return SortedValues.row(part, new Position(0, key, 0), value);
  }

  private static void writeIndexPart(Folder folder, int part, Iterator<Row> rows)
      throws IOException {
    folder.write(
        SnapshotFiles.index(part),
        out -> {
          try (SortedFile.Writer file = new SortedFile.Writer(out)) {
            while (rows.hasNext()) {
              Row row = rows.next();
              file.append(SortedValues.key(row), SortedValues.value(row));
            }
          }
        });
  }

  /** One small file of values, from one executor task. */
  static void writeSorted(Folder folder, String name, JavaPairRDD<String, byte[]> values) {
    values
        .repartitionAndSortWithinPartitions(new HashPartitioner(1))
        .values()
        .foreachPartition(sorted -> writeFile(folder, name, sorted));
  }

  static void writeFile(Folder folder, String name, Iterator<byte[]> values) throws IOException {
    folder.write(
        name,
        out -> {
          while (values.hasNext()) {
            byte[] value = values.next();
            out.writeInt(value.length);
            out.write(value);
          }
        });
  }
}
