package io.jobfit.mapreduce.observed;

import io.jobfit.mapreduce.phases.JobOutput;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.EnumMap;
import java.util.Map;

/**
 * A run's dataflow statistics, as far as counters give them. One that they say nothing about is
 * left out, unless the model needs it: then it is assumed, and says so.
 */
public final class Statistics {
  private final Map<Statistic, Field> fields = new EnumMap<>(Statistic.class);
  private final Observation observed;

  private Statistics(Observation observed) {
    this.observed = observed;
  }

  public static Map<Statistic, Field> of(Observation observed, Dataflow data, TaskType side) {
    Statistics statistics = new Statistics(observed);
    if (side == TaskType.MAP) {
      statistics.maps(data);
    } else {
      statistics.reducers(data);
    }
    return statistics.fields;
  }

  private void maps(Dataflow data) {
    Tasks maps = observed.maps();
    double stored = maps.mean(Tasks::inputBytes);
    double uncompressed = maps.mean(Counter.MAP_INPUT_BYTES);
    double input = uncompressed > 0 ? uncompressed : stored;
    double records = maps.mean(Counter.MAP_INPUT_RECORDS);
    if (input > 0) {
      ratio(Statistic.INPUT_PAIR_WIDTH, input, records, Origin.MEASURED);
    }
    if (uncompressed > 0) {
      ratio(Statistic.INPUT_COMPRESS_RATIO, stored, uncompressed, Origin.MEASURED);
    } else {
      fields.put(Statistic.INPUT_COMPRESS_RATIO, new Field(1, Origin.ASSUMED));
    }
    double output = maps.mean(Counter.MAP_OUTPUT_RECORDS);
    if (observed.run().reduces() == 0) {
      outputRatios(maps, Statistic.MAP_SIZE_SEL, input, Statistic.MAP_PAIRS_SEL, output, records);
      return;
    }
    if (maps.has(Counter.MAP_OUTPUT_RECORDS)) {
      ratio(Statistic.MAP_PAIRS_SEL, output, records, Origin.MEASURED);
      ratio(Statistic.MAP_SIZE_SEL, maps.mean(Counter.MAP_OUTPUT_BYTES), input, Origin.MEASURED);
    }
    if (observed.settings().on(Setting.COMBINER)) {
      double left = Dataflow.combinedInSpills(maps);
      ratio(Statistic.COMBINE_PAIRS_SEL, left, output, Origin.MEASURED);
      ratio(
          Statistic.COMBINE_SIZE_SEL,
          left * data.shuffled().combinedFramedBytes(),
          output * data.shuffled().framedBytes(),
          Origin.DERIVED);
    }
    intermediateCompression(data);
  }

  private void reducers(Dataflow data) {
    Tasks reducers = observed.reduces();
    double records = reducers.mean(Counter.REDUCE_INPUT_RECORDS);
    double groups = reducers.mean(Counter.REDUCE_INPUT_GROUPS);
    ratio(Statistic.REDUCE_PAIRS_PER_GROUP, records, groups, Origin.MEASURED);
    outputRatios(
        reducers,
        Statistic.REDUCE_SIZE_SEL,
        records * data.shuffled().recordBytes(observed.settings()),
        Statistic.REDUCE_PAIRS_SEL,
        reducers.mean(Counter.REDUCE_OUTPUT_RECORDS),
        records);
    intermediateCompression(data);
  }

  private void outputRatios(
      Tasks tasks,
      Statistic size,
      double inBytes,
      Statistic pairs,
      double outRecords,
      double inRecords) {
    boolean compressed = observed.settings().on(Setting.COMPRESS_OUTPUT);
    double written = tasks.mean(Tasks::writtenBytes) / JobOutput.storedRatio(observed.settings());
    if (tasks.has(Counter.HDFS_BYTES_WRITTEN) || tasks.has(Counter.BYTES_WRITTEN)) {
      ratio(size, written, inBytes, compressed ? Origin.DERIVED : Origin.MEASURED);
    }
    // Hive writes past Hadoop's collector, which then counts no output, and counts its own.
    double ownCount =
        observed.run().counters().total().entrySet().stream()
            .filter(counter -> isHivesOutputCount(counter.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    double counted = outRecords > 0 ? outRecords : ownCount / tasks.count();
    if (counted > 0 || written == 0) {
      ratio(pairs, counted, inRecords, Origin.MEASURED);
    }
    fields.put(
        Statistic.OUT_COMPRESS_RATIO, new Field(CodecType.DEFLATE.typicalRatio(), Origin.ASSUMED));
  }

  private void intermediateCompression(Dataflow data) {
    Origin whenSeen = observed.settings().on(Setting.COMBINER) ? Origin.DERIVED : Origin.MEASURED;
    fields.put(
        Statistic.INTERM_COMPRESS_RATIO,
        new Field(
            data.shuffled().compression().ratio(),
            data.compressionSeen() ? whenSeen : Origin.ASSUMED));
  }

  private void ratio(Statistic statistic, double part, double whole, Origin origin) {
    if (whole > 0) {
      fields.put(statistic, new Field(part / whole, origin));
    }
  }

  private static boolean isHivesOutputCount(String counter) {
    return counter.contains("RECORDS_OUT_") && counter.matches("(.*[.:])?RECORDS_OUT_\\d+(_.+)?");
  }
}
