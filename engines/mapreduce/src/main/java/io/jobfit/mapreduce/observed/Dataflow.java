package io.jobfit.mapreduce.observed;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.phases.CombinerCurve;
import io.jobfit.mapreduce.phases.CombinerCurve.Point;
import io.jobfit.mapreduce.phases.CombinerCurve.Spills;
import io.jobfit.mapreduce.phases.Compression;
import io.jobfit.mapreduce.phases.JobOutput;
import io.jobfit.mapreduce.phases.MapFlow;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.ShuffleData;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.CodecType;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * A run's data, from its counters, with the effects of its settings taken out.
 *
 * @param groups the distinct keys of the whole job
 * @param groupsPerRecord of those that the reduce function got, as the run had them
 * @param writtenBytes what all reducers wrote, uncompressed
 * @param compressionSeen whether the compression of map output was measured, not assumed
 */
public record Dataflow(
    List<MapClass> maps,
    ShuffleData shuffled,
    double groups,
    double groupsPerRecord,
    double writtenBytes,
    boolean compressionSeen) {

  /** Maps of like size, their share of all maps, and the flow of their mean. */
  public record MapClass(Tasks tasks, double share, MapFlow flow) {}

  /** A key's and a value's length take a byte each, or three for a long value. */
  private static double framed(double recordBytes) {
    return recordBytes + (recordBytes > 260 ? 4 : 2);
  }

  /** The dataflow with all inputs taken as one. */
  public static Dataflow of(Observation observed) {
    return of(observed, Map.of(observed.maps(), 1.0));
  }

  /**
   * Sorts the maps into classes, within each input.
   *
   * @param inputs the maps of each input, with its cost per record relative to the mean
   */
  public static Dataflow of(Observation observed, Map<Tasks, Double> inputs) {
    List<MapClass> classes = new ArrayList<>();
    inputs.forEach(
        (input, cost) -> {
          for (Tasks tasks : input.classes(Dataflow::size)) {
            double share = tasks.count() / (double) observed.maps().count();
            classes.add(new MapClass(tasks, share, flow(tasks, cost, observed.settings())));
          }
        });
    classes.sort(Comparator.comparingDouble(kind -> -kind.flow().outputRecords()));
    int reducers = observed.run().reduces();
    double groups = observed.reduces().mean(Counter.REDUCE_INPUT_GROUPS) * reducers;
    double written =
        observed.reduces().mean(Tasks::writtenBytes)
            * reducers
            / JobOutput.storedRatio(observed.settings());

    Tasks maps = observed.maps();
    Settings settings = observed.settings();
    double framed =
        framed(
            maps.mean(Counter.MAP_OUTPUT_BYTES)
                / Math.max(1, maps.mean(Counter.MAP_OUTPUT_RECORDS)));
    double stored = storedRecordBytes(observed);
    boolean compressed = settings.on(Setting.COMPRESS_MAP_OUTPUT);
    boolean plain = !compressed && stored > 0;
    double raw = plain ? stored : spilledRecordBytes(maps, framed);
    CombinerCurve combiner = combiner(observed, classes.get(0), groups);
    double records = Math.max(1, maps.mean(Counter.MAP_OUTPUT_RECORDS));
    double repeats = 1 - combiner.left(records) / records;
    boolean combined = settings.on(Setting.COMBINER);
    // Without a combiner, the values of one key may all differ, so repeats are no reason to hope.
    Compression compression =
        compressed && stored > 0
            ? new Compression(settings.codec(), Math.min(1, stored / raw), combined, repeats)
            : new Compression(
                CodecType.DEFLATE, CodecType.DEFLATE.typicalRatio(), true, combined ? repeats : 0);
    ShuffleData shuffled =
        new ShuffleData(
            combined ? framed : raw, raw, combiner, !observed.newApi(TaskType.MAP), compression);
    double reduced = Math.max(1, observed.reduces().mean(Counter.REDUCE_INPUT_RECORDS) * reducers);
    return new Dataflow(
        List.copyOf(classes),
        shuffled,
        groups,
        groups / reduced,
        written,
        compressed && stored > 0);
  }

  /** The records that the combiner left in a mean map's spills, before any merge. */
  public static double combinedInSpills(Tasks maps) {
    return maps.mean(
        map -> {
          long again = combinedAgain(map);
          return again > 0 ? again : map.count(Counter.COMBINE_OUTPUT_RECORDS);
        });
  }

  /** The records that a mean map handed to the reducers. */
  public static double finalRecords(Tasks maps) {
    return maps.mean(
        map ->
            map.count(Counter.COMBINE_INPUT_RECORDS) == 0
                ? map.count(Counter.MAP_OUTPUT_RECORDS)
                : map.count(Counter.COMBINE_OUTPUT_RECORDS) - combinedAgain(map));
  }

  /** The combiner sees each output record once, so any more came from the spills, in the merge. */
  private static long combinedAgain(Attempt map) {
    return Math.max(
        0, map.count(Counter.COMBINE_INPUT_RECORDS) - map.count(Counter.MAP_OUTPUT_RECORDS));
  }

  private static double size(Attempt map) {
    return Tasks.inputBytes(map) + map.count(Counter.MAP_OUTPUT_BYTES);
  }

  /** A map without counters, or one that makes its own input, works on one notional record. */
  private static MapFlow flow(Tasks maps, double recordCost, Settings settings) {
    return new MapFlow(
        maps.mean(Tasks::inputBytes),
        Math.max(1, maps.mean(Counter.MAP_INPUT_RECORDS)) * recordCost,
        maps.mean(Counter.MAP_OUTPUT_RECORDS),
        maps.mean(Counter.MAP_OUTPUT_BYTES),
        maps.mean(Tasks::writtenBytes) / JobOutput.storedRatio(settings));
  }

  /** Only traces see a combined record before it is compressed. Rare keys tend to be longer. */
  private static double spilledRecordBytes(Tasks maps, double otherwise) {
    double records = maps.mean(Probe.SPILL_RECORDS);
    double bytes = maps.mean(Probe.SPILL_RAW_BYTES);
    return records > 0 && bytes > 0 ? bytes / records : otherwise;
  }

  /** A shuffled record's size on disk, or 0. Every partition ends in a marker and a checksum. */
  private static double storedRecordBytes(Observation observed) {
    int reducers = observed.run().reduces();
    double bytes =
        observed.maps().has(Counter.MAP_OUTPUT_MATERIALIZED_BYTES)
            ? observed.maps().mean(Counter.MAP_OUTPUT_MATERIALIZED_BYTES)
            : observed.reduces().mean(Counter.REDUCE_SHUFFLE_BYTES)
                * reducers
                / observed.mapCount();
    double records = finalRecords(observed.maps());
    return records > 0 ? Math.max(0, bytes - 6.0 * reducers) / records : 0;
  }

  private static CombinerCurve combiner(Observation observed, MapClass largest, double groups) {
    List<Point> points = new ArrayList<>();
    points.add(
        new Point(observed.maps().mean(Counter.MAP_OUTPUT_RECORDS) * observed.mapCount(), groups));
    double records = largest.flow().outputRecords();
    if (!observed.settings().on(Setting.COMBINER) || records == 0) {
      return new CombinerCurve(points);
    }
    double spilled = combinedInSpills(largest.tasks());
    double left = finalRecords(largest.tasks());
    if (largest.tasks().all().stream().allMatch(map -> combinedAgain(map) > 0)) {
      points.add(0, new Point(records, left));
    }
    double width = largest.flow().outputBytes() / records;
    double perSpill =
        Math.min(
            records,
            MapTask.recordsPerSpill(width, observed.settings(), observed.run().generation()));
    return CombinerCurve.through(new Spills(records, perSpill, spilled), points);
  }
}
