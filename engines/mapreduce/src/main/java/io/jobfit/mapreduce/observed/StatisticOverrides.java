package io.jobfit.mapreduce.observed;

import io.jobfit.core.BadInputException;
import io.jobfit.mapreduce.observed.Dataflow.MapClass;
import io.jobfit.mapreduce.phases.Compression;
import io.jobfit.mapreduce.phases.MapFlow;
import io.jobfit.mapreduce.phases.ShuffleData;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Dataflow statistics that the user knows better than the run does, as for a filter that will pass
 * more (section 6.2 of the Elastisizer).
 */
public record StatisticOverrides(Map<Statistic, Double> values) {
  /** The statistics that bear on a prediction. */
  private static final List<Statistic> KNOWN =
      List.of(
          Statistic.INPUT_PAIR_WIDTH,
          Statistic.MAP_PAIRS_SEL,
          Statistic.MAP_SIZE_SEL,
          Statistic.COMBINE_PAIRS_SEL,
          Statistic.INTERM_COMPRESS_RATIO,
          Statistic.REDUCE_PAIRS_PER_GROUP,
          Statistic.REDUCE_SIZE_SEL);

  public static final StatisticOverrides NONE = new StatisticOverrides(Map.of());

  public StatisticOverrides {
    values = Map.copyOf(values);
    values.forEach(
        (statistic, value) -> {
          if (!KNOWN.contains(statistic)) {
            throw new BadInputException(
                statistic + " changes no prediction. These do: " + KNOWN + ".");
          }
          if (!(value > 0 && value <= most(statistic))) {
            throw new BadInputException(
                "%s must be above 0 and at most %s, not %s."
                    .formatted(statistic, most(statistic) == 1 ? "1" : "a billion", value));
          }
        });
  }

  /**
   * The run's data as it would be. A new count of records keeps their width, unless that is given
   * too.
   */
  public Dataflow applyTo(Observation observation, Dataflow data) {
    Map<Statistic, Field> observed = observed(observation, data);
    double input = 1 / change(Statistic.INPUT_PAIR_WIDTH, observed);
    double pairs = change(Statistic.MAP_PAIRS_SEL, observed);
    double records = input * pairs;
    double bytes =
        values.containsKey(Statistic.MAP_SIZE_SEL)
            ? change(Statistic.MAP_SIZE_SEL, observed)
            : pairs;
    double combined = change(Statistic.COMBINE_PAIRS_SEL, observed);
    List<MapClass> maps =
        data.maps().stream()
            .map(
                kind -> {
                  MapFlow flow = kind.flow();
                  return new MapClass(
                      kind.tasks(),
                      kind.share(),
                      new MapFlow(
                          flow.inputBytes(),
                          flow.inputRecords() * input,
                          flow.outputRecords() * records,
                          flow.outputBytes() * bytes,
                          flow.writtenBytes() * bytes));
                })
            .toList();
    ShuffleData was = data.shuffled();
    Double ratio = values.get(Statistic.INTERM_COMPRESS_RATIO);
    ShuffleData shuffled =
        new ShuffleData(
            was.framedBytes() * bytes / records,
            was.combinedFramedBytes() * bytes / records,
            was.combiner().times(combined),
            was.combinesInReducer(),
            ratio == null
                ? was.compression()
                : new Compression(observation.settings().codec(), ratio));
    return new Dataflow(
        maps,
        shuffled,
        data.groups() * records * combined / change(Statistic.REDUCE_PAIRS_PER_GROUP, observed),
        data.groupsPerRecord(),
        data.writtenBytes() * bytes * combined * change(Statistic.REDUCE_SIZE_SEL, observed),
        data.compressionSeen() || ratio != null);
  }

  /** Those of another job's statistics that this run can take in place of its own. */
  public static StatisticOverrides possible(
      Map<Statistic, Double> others, Observation observation, Dataflow data) {
    Map<Statistic, Double> values = new EnumMap<>(Statistic.class);
    observed(observation, data)
        .forEach(
            (statistic, own) -> {
              double value = Math.min(others.getOrDefault(statistic, 0.0), most(statistic));
              if (KNOWN.contains(statistic) && own.value() > 0 && value > 0) {
                values.put(statistic, value);
              }
            });
    return new StatisticOverrides(values);
  }

  private static double most(Statistic statistic) {
    return statistic == Statistic.COMBINE_PAIRS_SEL || statistic == Statistic.INTERM_COMPRESS_RATIO
        ? 1
        : 1e9;
  }

  private static Map<Statistic, Field> observed(Observation observation, Dataflow data) {
    Map<Statistic, Field> observed = new EnumMap<>(Statistics.of(observation, data, TaskType.MAP));
    if (observation.run().reduces() > 0) {
      observed.putAll(Statistics.of(observation, data, TaskType.REDUCE));
    }
    return observed;
  }

  /** The given value relative to the observed one, or 1. */
  private double change(Statistic statistic, Map<Statistic, Field> observed) {
    Double value = values.get(statistic);
    Field field = observed.get(statistic);
    if (value == null) {
      return 1;
    }
    if (field == null || field.value() == 0) {
      throw new BadInputException(
          statistic + " cannot be overridden: the run has no value of it to scale from.");
    }
    return value / field.value();
  }
}
