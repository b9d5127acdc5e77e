package io.jobfit.mapreduce.trace;

import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sorts a job's maps by their logical input, which only a trace names. */
public final class LogicalInputs {
  /** A map is compared with no more than this many profiled maps of each input. */
  private static final int EXAMPLES = 8;

  private LogicalInputs() {}

  /**
   * The maps of each input. One without a trace joins the profiled map that it is most like.
   *
   * @param declared the hashes of the job's input paths, which give the order
   */
  public static Map<String, Tasks> of(Tasks maps, List<String> declared) {
    Comparator<String> asDeclared =
        Comparator.<String>comparingInt(declared::indexOf).thenComparing(input -> input);
    Map<String, List<Attempt>> named = new TreeMap<>(asDeclared);
    for (Attempt map : maps.all()) {
      if (!inputOf(map).isEmpty()) {
        named.computeIfAbsent(inputOf(map), unused -> new ArrayList<>()).add(map);
      }
    }
    if (named.isEmpty()) {
      return Map.of(declared.size() == 1 ? declared.get(0) : "", maps);
    }
    List<Attempt> examples =
        named.values().stream().flatMap(some -> some.stream().limit(EXAMPLES)).toList();
    Map<String, List<Attempt>> groups = new TreeMap<>(asDeclared);
    for (Attempt map : maps.all()) {
      Attempt like =
          inputOf(map).isEmpty()
              ? Collections.min(examples, Comparator.comparingDouble(other -> distance(map, other)))
              : map;
      groups.computeIfAbsent(inputOf(like), unused -> new ArrayList<>()).add(map);
    }
    Map<String, Tasks> inputs = new LinkedHashMap<>();
    groups.forEach((input, tasks) -> inputs.put(input, new Tasks(tasks)));
    return inputs;
  }

  private static String inputOf(Attempt map) {
    Trace trace = map.trace();
    return trace == null ? "" : trace.input();
  }

  /** By what a map does to each record, and by the length of its split, which includes the path. */
  private static double distance(Attempt a, Attempt b) {
    double[] first = shape(a);
    double[] second = shape(b);
    double distance = 0;
    for (int i = 0; i < first.length; i++) {
      distance += Math.abs(Math.log((1 + first[i]) / (1 + second[i])));
    }
    return distance;
  }

  private static double[] shape(Attempt map) {
    double records = Math.max(1, map.count(Counter.MAP_INPUT_RECORDS));
    return new double[] {
      Tasks.inputBytes(map) / records,
      map.count(Counter.MAP_OUTPUT_RECORDS) / records,
      map.count(Counter.MAP_OUTPUT_BYTES) / records,
      map.count(Counter.SPLIT_RAW_BYTES)
    };
  }
}
