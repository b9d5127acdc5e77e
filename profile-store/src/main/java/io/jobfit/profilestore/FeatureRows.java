package io.jobfit.profilestore;

import io.jobfit.core.run.RunKey;
import io.jobfit.mapreduce.code.FlowGraph;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.Category;
import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.mapreduce.features.TaskFeatures;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.store.Keys;
import io.jobfit.store.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * The rows of a profile's features, in PStorM's schema: the row key starts with a type of feature
 * and each feature is a column, so that a matcher reads one type without the others.
 */
final class FeatureRows {
  static final String WHOLE = "features";
  static final String STATIC = "static";
  static final String DYNAMIC = "dynamic";
  static final String COST = "cost";
  static final String INDEX = "index";
  static final List<String> TYPES = List.of(WHOLE, STATIC, DYNAMIC, COST, INDEX);
  static final byte[] RANGES = Keys.texts("ranges");

  private static final String GRAPH = "CFG";

  private FeatureRows() {}

  static byte[] key(String type, Features profile) {
    RunKey run = new RunKey(profile.run().cluster(), profile.run().jobId());
    return Bytes.add(Keys.profile(type, run), Bytes.toBytes(profile.input()));
  }

  /** Of a whole profile's row. */
  static RunKey runOf(byte[] row) {
    return Keys.runOfProfile(WHOLE, Arrays.copyOf(row, row.length - Integer.BYTES));
  }

  static boolean isWhole(Mutation row) {
    return Bytes.startsWith(row.getRow(), Keys.texts(WHOLE));
  }

  /** The first key at this position. The sign is flipped, so that keys sort as positions do. */
  static byte[] bucketKey(String bucket, int position) {
    return Bytes.add(Keys.texts(INDEX, bucket), Bytes.toBytes(position ^ Integer.MIN_VALUE));
  }

  static List<byte[]> keys(Features profile) {
    return Stream.concat(
            Stream.of(WHOLE, STATIC, DYNAMIC, COST).map(type -> key(type, profile)),
            indexKeys(profile).stream())
        .toList();
  }

  /** A delete clears the columns that the profile no longer has, whichever lands first. */
  static List<Mutation> of(Features profile) {
    long now = System.currentTimeMillis();
    Put names = new Put(key(STATIC, profile), now);
    Put dynamic =
        value(
            key(DYNAMIC, profile), now, profile.brief().with((side, tasks) -> TaskFeatures.EMPTY));
    Put costs = new Put(key(COST, profile), now);
    for (TaskType side : profile.sides()) {
      TaskFeatures tasks = profile.taskFeatures(side);
      tasks.names().forEach((name, value) -> add(names, side, name.name(), Bytes.toBytes(value)));
      FlowGraph graph = tasks.graph();
      if (graph != null) {
        add(names, side, GRAPH, Bytes.toBytes(graph.text()));
      }
      tasks
          .statistics()
          .forEach((name, value) -> add(dynamic, side, name.name(), Bytes.toBytes(value)));
      tasks.costs().forEach((name, value) -> add(costs, side, name.name(), Bytes.toBytes(value)));
    }
    List<Mutation> rows = new ArrayList<>(List.of(value(key(WHOLE, profile), now, profile)));
    for (Put put : List.of(names, dynamic, costs)) {
      rows.add(new Delete(put.getRow(), now - 1));
      if (!put.isEmpty()) {
        rows.add(put);
      }
    }
    byte[] brief = MapReduceCodecs.FEATURES.encode(profile.brief());
    indexKeys(profile).forEach(key -> rows.add(Schema.put(key, brief)));
    return rows;
  }

  /** The profile of a dynamic row, with its statistics alone. */
  static Features dataflow(Result row) {
    return MapReduceCodecs.FEATURES
        .decode(row.getValue(Schema.DATA, Schema.VALUE))
        .with(
            (side, none) ->
                new TaskFeatures(
                    Map.of(),
                    null,
                    columns(row, side, Statistic.values(), Bytes::toDouble),
                    Map.of()));
  }

  static Features completed(Features profile, Result names, Result costs) {
    return profile.with(
        (side, tasks) -> {
          byte[] graph = names.getValue(Schema.DATA, column(side, GRAPH));
          return new TaskFeatures(
              columns(names, side, Category.values(), Bytes::toString),
              graph == null ? null : FlowGraph.parse(Bytes.toString(graph)),
              tasks.statistics(),
              columns(costs, side, CostFactor.values(), Bytes::toDouble));
        });
  }

  static List<Mutation> of(Ranges ranges) {
    long now = System.currentTimeMillis();
    Put put = new Put(RANGES, now);
    ranges
        .byFeature()
        .forEach(
            (name, range) ->
                put.addColumn(
                    Schema.DATA,
                    Bytes.toBytes(name),
                    Bytes.add(Bytes.toBytes(range.least()), Bytes.toBytes(range.most()))));
    Delete earlier = new Delete(RANGES, now - 1);
    return put.isEmpty() ? List.of(earlier) : List.of(earlier, put);
  }

  static Ranges ranges(Result row) {
    Map<String, Ranges.Range> ranges = new HashMap<>();
    if (!row.isEmpty()) {
      row.getFamilyMap(Schema.DATA)
          .forEach(
              (name, ends) ->
                  ranges.put(
                      Bytes.toString(name),
                      new Ranges.Range(Bytes.toDouble(ends), Bytes.toDouble(ends, Double.BYTES))));
    }
    return new Ranges(ranges);
  }

  private static List<byte[]> indexKeys(Features profile) {
    int position = FeatureIndex.position(profile);
    return FeatureIndex.bucketsOf(profile).stream()
        .map(bucket -> Bytes.add(bucketKey(bucket, position), Keys.texts(profile.id())))
        .toList();
  }

  private static <K extends Enum<K>, V> Map<K, V> columns(
      Result row, TaskType side, K[] features, Function<byte[], V> decode) {
    Map<K, V> values = new HashMap<>();
    for (K feature : features) {
      byte[] value = row.getValue(Schema.DATA, column(side, feature.name()));
      if (value != null) {
        values.put(feature, decode.apply(value));
      }
    }
    return values;
  }

  private static Put value(byte[] row, long now, Features profile) {
    return new Put(row, now)
        .addColumn(Schema.DATA, Schema.VALUE, MapReduceCodecs.FEATURES.encode(profile));
  }

  private static void add(Put put, TaskType side, String feature, byte[] value) {
    put.addColumn(Schema.DATA, column(side, feature), value);
  }

  private static byte[] column(TaskType side, String feature) {
    return Bytes.toBytes(Ranges.key(side, feature));
  }
}
