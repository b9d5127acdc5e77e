package io.jobfit.mapreduce.observed;

import io.jobfit.contract.Probe;
import io.jobfit.mapreduce.phases.CombinerCurve;
import io.jobfit.mapreduce.phases.CombinerCurve.Point;
import io.jobfit.mapreduce.phases.CombinerCurve.Spills;
import io.jobfit.mapreduce.phases.Compression;
import io.jobfit.mapreduce.phases.JobOutput;
import io.jobfit.mapreduce.phases.MapFlow;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.phases.Shuffled;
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
    Shuffled shuffled,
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
  public static Dataflow of(Observation seen) {
    return of(seen, Map.of(seen.maps(), 1.0));
  }

  /**
   * Sorts the maps into classes, within each input.
   *
   * @param inputs the maps of each input, with what a record costs there beside the mean record
   */
  public static Dataflow of(Observation seen, Map<Tasks, Double> inputs) {
    List<MapClass> classes = new ArrayList<>();
    inputs.forEach(
        (input, cost) -> {
          for (Tasks tasks : input.classes(Dataflow::size)) {
            double share = tasks.count() / (double) seen.maps().count();
            classes.add(new MapClass(tasks, share, flow(tasks, cost, seen.settings())));
          }
        });
    classes.sort(Comparator.comparingDouble(kind -> -kind.flow().outputRecords()));
    int reducers = seen.run().reduces();
    double groups = seen.reduces().mean(Counter.REDUCE_INPUT_GROUPS) * reducers;
    double written =
        seen.reduces().mean(Tasks::writtenBytes)
            * reducers
            / JobOutput.storedRatio(seen.settings());

    Tasks maps = seen.maps();
    Settings settings = seen.settings();
    double framed =
        framed(
            maps.mean(Counter.MAP_OUTPUT_BYTES)
                / Math.max(1, maps.mean(Counter.MAP_OUTPUT_RECORDS)));
    double stored = storedRecordBytes(seen);
    boolean compressed = settings.on(Setting.COMPRESS_MAP_OUTPUT);
    boolean plain = !compressed && stored > 0;
    double raw = plain ? stored : spilledRecordBytes(maps, framed);
    CombinerCurve combiner = combiner(seen, classes.get(0), groups);
    double records = Math.max(1, maps.mean(Counter.MAP_OUTPUT_RECORDS));
    double repeats = 1 - combiner.left(records) / records;
    boolean combined = settings.on(Setting.COMBINER);
    // Without a combiner, the values of one key may all differ, so repeats are no reason to hope.
    Compression compression =
        compressed && stored > 0
            ? new Compression(settings.codec(), Math.min(1, stored / raw), combined, repeats)
            : new Compression(
                CodecType.DEFLATE, CodecType.DEFLATE.typicalRatio(), true, combined ? repeats : 0);
    Shuffled shuffled =
        new Shuffled(
            combined ? framed : raw, raw, combiner, !seen.newApi(TaskType.MAP), compression);
    double reduced = Math.max(1, seen.reduces().mean(Counter.REDUCE_INPUT_RECORDS) * reducers);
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
          return again > 0 ? again : map.counters().get(Counter.COMBINE_OUTPUT_RECORDS, 0);
        });
  }

  /** The records that a mean map handed to the reducers. */
  public static double finalRecords(Tasks maps) {
    return maps.mean(
        map ->
            map.counters().get(Counter.COMBINE_INPUT_RECORDS, 0) == 0
                ? map.counters().get(Counter.MAP_OUTPUT_RECORDS, 0)
                : map.counters().get(Counter.COMBINE_OUTPUT_RECORDS, 0) - combinedAgain(map));
  }

  /** The combiner sees each output record once, so any more came from the spills, in the merge. */
  private static long combinedAgain(Attempt map) {
    return Math.max(
        0,
        map.counters().get(Counter.COMBINE_INPUT_RECORDS, 0)
            - map.counters().get(Counter.MAP_OUTPUT_RECORDS, 0));
  }

  private static double size(Attempt map) {
    return Tasks.inputBytes(map) + map.counters().get(Counter.MAP_OUTPUT_BYTES, 0);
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
    double records = maps.mean(map -> map.probed(Probe.SPILL_RECORDS));
    double bytes = maps.mean(map -> map.probed(Probe.SPILL_RAW_BYTES));
    return records > 0 && bytes > 0 ? bytes / records : otherwise;
  }

  /** A shuffled record's size on disk, or 0. Every partition ends in a marker and a checksum. */
  private static double storedRecordBytes(Observation seen) {
    int reducers = seen.run().reduces();
    double bytes =
        seen.maps().has(Counter.MAP_OUTPUT_MATERIALIZED_BYTES)
            ? seen.maps().mean(Counter.MAP_OUTPUT_MATERIALIZED_BYTES)
            : seen.reduces().mean(Counter.REDUCE_SHUFFLE_BYTES) * reducers / seen.mapCount();
    double records = finalRecords(seen.maps());
    return records > 0 ? Math.max(0, bytes - 6.0 * reducers) / records : 0;
  }

  private static CombinerCurve combiner(Observation seen, MapClass largest, double groups) {
    List<Point> points = new ArrayList<>();
    points.add(new Point(seen.maps().mean(Counter.MAP_OUTPUT_RECORDS) * seen.mapCount(), groups));
    double records = largest.flow().outputRecords();
    if (!seen.settings().on(Setting.COMBINER) || records == 0) {
      return new CombinerCurve(points);
    }
    double spilled = combinedInSpills(largest.tasks());
    double left = finalRecords(largest.tasks());
    if (largest.tasks().all().stream().allMatch(map -> combinedAgain(map) > 0)) {
      points.add(0, new Point(records, left));
    }
    double width = largest.flow().outputBytes() / records;
    double perSpill =
        Math.min(records, MapTask.recordsPerSpill(width, seen.settings(), seen.run().generation()));
    return CombinerCurve.through(new Spills(records, perSpill, spilled), points);
  }
}
