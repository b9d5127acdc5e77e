package io.jobfit.mapreduce.profile;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The profile of a job's maps on one input, or of its reducers.
 *
 * @param input names the maps' input; empty for reducers, or when it is not known
 * @param profiledTasks how many of the tasks left a trace
 * @param dataflow records and bytes of the mean task, by counter name
 * @param timings milliseconds of the mean task, by phase
 * @param spread how far tasks differ in size and in time, by the name of the measure
 */
public record TaskProfile(
    String input,
    int tasks,
    int profiledTasks,
    Map<Statistic, Field> statistics,
    Map<CostFactor, Field> costFactors,
    Map<String, Field> dataflow,
    Map<String, Field> timings,
    Map<String, Field> spread)
    implements Serializable {

  public TaskProfile {
    input = UserText.maskPath(input);
    statistics = sorted(statistics);
    costFactors = sorted(costFactors);
    dataflow = sorted(dataflow);
    timings = sorted(timings);
    spread = sorted(spread);
  }

  /** All fields, by the name of their kind. */
  public Map<String, Map<?, Field>> kinds() {
    Map<String, Map<?, Field>> kinds = new LinkedHashMap<>();
    kinds.put("statistics", statistics);
    kinds.put("cost_factors", costFactors);
    kinds.put("dataflow", dataflow);
    kinds.put("timings", timings);
    kinds.put("spread", spread);
    return kinds;
  }

  /** This profile, with what the other has measured and whatever this one lacks. */
  public TaskProfile improvedBy(TaskProfile other) {
    return new TaskProfile(
        other.input.isEmpty() ? input : other.input,
        tasks,
        Math.max(profiledTasks, other.profiledTasks),
        improved(statistics, other.statistics),
        improved(costFactors, other.costFactors),
        improved(dataflow, other.dataflow),
        improved(timings, other.timings),
        improved(spread, other.spread));
  }

  private static <K> Map<K, Field> improved(Map<K, Field> own, Map<K, Field> others) {
    Map<K, Field> fields = new TreeMap<>(own);
    others.forEach(
        (name, field) ->
            fields.merge(
                name,
                field,
                (mine, other) ->
                    other.origin() == Origin.MEASURED || other.origin().compareTo(mine.origin()) < 0
                        ? other
                        : mine));
    return fields;
  }

  private static <K> Map<K, Field> sorted(Map<K, Field> fields) {
    return Collections.unmodifiableMap(new TreeMap<>(fields));
  }
}
