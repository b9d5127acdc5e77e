package io.jobfit.publish;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.files.EncodedProfile;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunKey;
import io.jobfit.core.run.RunSummary;
import io.jobfit.publish.folder.Folder;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.row.FamilyName;
import io.jobfit.store.row.SnapshotOffset;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes the files that {@code Snapshot} reads, on the executors, with no subject held in memory.
 */
final class SnapshotWriter {
  private static final long RUNS_PER_PART = 5000;

  private SnapshotWriter() {}

  /** A value's place: a subject's advice, then its runs from oldest to newest. */
  private record Slot(String cluster, String unitKey, long startMs, String jobId)
      implements Serializable, Comparable<Slot> {
    private static final Comparator<Slot> ORDER =
        Comparator.comparing(Slot::cluster)
            .thenComparing(Slot::unitKey)
            .thenComparingLong(Slot::startMs)
            .thenComparing(Slot::jobId);

    boolean sameUnit(Slot other) {
      return cluster.equals(other.cluster) && unitKey.equals(other.unitKey);
    }

    @Override
    public int compareTo(Slot other) {
      return ORDER.compare(this, other);
    }
  }

  /** A codec's bytes, with the run's head if they are a run's. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Value(@Nullable RunSummary head, byte[] bytes) implements Serializable {}

  /** Sends a slot to its subject's part, and a key of the index to the part that a reader tries. */
  private static final class Parts extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final int parts;

    Parts(int parts) {
      this.parts = parts;
    }

    @Override
    public int numPartitions() {
      return parts;
    }

    @Override
    public int getPartition(Object key) {
      return SnapshotFiles.indexPart(
          key instanceof Slot slot ? slot.unitKey() : (String) key, parts);
    }
  }

  static int partsFor(long runs) {
    return Math.toIntExact(2 + runs / RUNS_PER_PART);
  }

  static void write(
      Folder folder,
      int parts,
      JavaRDD<Tuple2<RunSummary, byte[]>> runs,
      JavaRDD<Recommendation> advice,
      JavaRDD<EncodedProfile> imported) {
    JavaRDD<Tuple2<String, SnapshotOffset>> extents =
        runs.mapToPair(SnapshotWriter::slot)
            .union(advice.mapToPair(SnapshotWriter::slot))
            .union(imported.mapToPair(SnapshotWriter::slot))
            .repartitionAndSortWithinPartitions(new Parts(parts))
            .mapPartitionsWithIndex((part, values) -> writeValues(folder, part, values), false);
    JavaPairRDD.fromJavaRDD(extents)
        .partitionBy(new Parts(parts))
        .mapPartitionsWithIndex((part, entries) -> writeIndex(folder, part, entries), false)
        .count();
  }

  /** What {@code cost} and {@code jobs} read. */
  static void writeCosts(
      Folder folder,
      JavaRDD<List<DailyUsage>> usage,
      JavaRDD<FamilySummary> families,
      Accounts accounts)
      throws IOException {
    writeSorted(
        folder,
        SnapshotFiles.USAGE,
        usage
            .keyBy(days -> days.get(0).cluster() + "\0" + days.get(0).job().unitKey())
            .mapValues(days -> Codecs.USAGE.encode(days)));
    writeSorted(
        folder,
        SnapshotFiles.FAMILIES,
        families.keyBy(FamilySummary::key).mapValues(one -> Codecs.FAMILY_SUMMARY.encode(one)));
    writeFile(folder, SnapshotFiles.ACCOUNTS, List.of(Codecs.ACCOUNTS.encode(accounts)).iterator());
  }

  /** One file of values, from one executor task. */
  static void writeSorted(Folder folder, String name, JavaPairRDD<String, byte[]> values) {
    values
        .repartitionAndSortWithinPartitions(new HashPartitioner(1))
        .values()
        .foreachPartition(sorted -> writeFile(folder, name, sorted));
  }

  private static void writeFile(Folder folder, String name, Iterator<byte[]> values)
      throws IOException {
    Folder.Draft file = folder.draft(name);
    try (DataOutputStream out = file.out()) {
      while (values.hasNext()) {
        byte[] value = values.next();
        out.writeInt(value.length);
        out.write(value);
      }
    }
    file.commit();
  }

  private static Tuple2<Slot, Value> slot(Tuple2<RunSummary, byte[]> run) {
    RunSummary summary = run._1();
    return new Tuple2<>(
        new Slot(summary.cluster(), summary.unitKey(), summary.startMs(), summary.jobId()),
        new Value(summary, run._2()));
  }

  private static Tuple2<Slot, Value> slot(Recommendation advice) {
    return new Tuple2<>(
        new Slot(advice.cluster(), advice.unitKey(), Long.MIN_VALUE, ""),
        new Value(null, Codecs.RECOMMENDATION.encode(advice)));
  }

  /** An imported profile may have no run and no family, so its job id stands for a subject. */
  private static Tuple2<Slot, Value> slot(EncodedProfile profile) {
    RunKey run = profile.run();
    return new Tuple2<>(
        new Slot(run.cluster(), run.jobId(), Long.MIN_VALUE, run.jobId()),
        new Value(null, profile.profile().bytes()));
  }

  /** Writes a part's values and names, and returns its entries for the index. */
  private static Iterator<Tuple2<String, SnapshotOffset>> writeValues(
      Folder folder, int part, Iterator<Tuple2<Slot, Value>> sorted) throws IOException {
    List<Tuple2<String, SnapshotOffset>> index = new ArrayList<>();
    List<FamilyName> names = new ArrayList<>();
    PeekingIterator<Tuple2<Slot, Value>> values = Iterators.peekingIterator(sorted);
    Folder.Draft file = folder.draft(SnapshotFiles.values(part));
    try (FSDataOutputStream out = file.out()) {
      while (values.hasNext()) {
        Slot first = values.peek()._1();
        long offset = out.getPos();
        int count = 0;
        Set<String> keys = new TreeSet<>(Set.of(first.unitKey()));
        Map<String, FamilyName> families = new TreeMap<>();
        for (; values.hasNext() && values.peek()._1().sameUnit(first); count++) {
          Value value = values.next()._2();
          out.writeInt(value.bytes().length);
          out.write(value.bytes());
          RunSummary run = value.head();
          if (run != null) {
            keys.addAll(List.of(run.jobId(), run.family()));
            families.put(
                run.family(),
                new FamilyName(run.cluster(), run.unitKey(), run.family(), run.name()));
          }
        }
        SnapshotOffset extent = new SnapshotOffset(part, offset, count);
        keys.forEach(key -> index.add(new Tuple2<>(key, extent)));
        names.addAll(families.values());
      }
    }
    file.commit();
    folder.write(SnapshotFiles.names(part), Codecs.NAMES.encode(names));
    return index.iterator();
  }

  private static Iterator<Integer> writeIndex(
      Folder folder, int part, Iterator<Tuple2<String, SnapshotOffset>> entries)
      throws IOException {
    Map<String, List<SnapshotOffset>> index = new TreeMap<>();
    entries.forEachRemaining(
        entry -> index.computeIfAbsent(entry._1(), key -> new ArrayList<>()).add(entry._2()));
    Comparator<SnapshotOffset> order =
        Comparator.comparingInt(SnapshotOffset::part).thenComparingLong(SnapshotOffset::offset);
    index.values().forEach(extents -> extents.sort(order));
    folder.write(SnapshotFiles.index(part), Codecs.INDEX.encode(index));
    return List.of(part).iterator();
  }
}
