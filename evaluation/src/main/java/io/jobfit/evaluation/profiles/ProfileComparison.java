package io.jobfit.evaluation.profiles;

import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.TaskProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.jspecify.annotations.Nullable;

/** How far history-only profiles lie from measured ones of the same runs, field by field. */
final class ProfileComparison {
  private static final Comparator<Name> ORDER =
      Comparator.comparing(Name::side).thenComparing(Name::kind).thenComparing(Name::field);

  /** One field of the maps or of the reducers. */
  record Name(String side, String kind, String field) {}

  /**
   * One field's result. The last three are null if the history never gives the field.
   *
   * @param profiles how many measured it above zero
   * @param given for how many of those the history gave a value above zero
   * @param measured the median measurement
   * @param ratio the median of the history's value over the measured one
   * @param factor the median of the larger of the two over the smaller
   * @param factor90 the 90th percentile of the same
   */
  record Row(
      Name name,
      int profiles,
      int given,
      double measured,
      @Nullable Double ratio,
      @Nullable Double factor,
      @Nullable Double factor90) {}

  private record Pair(double measured, double fromHistory) {}

  private final Map<Name, List<Pair>> pairs = new TreeMap<>(ORDER);

  /** Adds one run. Each of its inputs is held against the history's one profile of all maps. */
  void add(JobProfile measured, JobProfile historyOnly) {
    measured.maps().forEach(map -> add("map", map, historyOnly.maps().get(0)));
    TaskProfile reduce = measured.reduce();
    TaskProfile other = historyOnly.reduce();
    if (reduce != null && other != null) {
      add("reduce", reduce, other);
    }
  }

  private void add(String side, TaskProfile measured, TaskProfile historyOnly) {
    if (measured.profiledTasks() == 0) {
      return;
    }
    Map<String, Map<?, Field>> others = historyOnly.kinds();
    measured
        .kinds()
        .forEach(
            (kind, fields) ->
                fields.forEach(
                    (name, field) -> {
                      Field other = others.getOrDefault(kind, Map.of()).get(name);
                      if (field.origin() == Origin.MEASURED && field.value() > 0) {
                        pairs
                            .computeIfAbsent(
                                new Name(side, kind, name.toString()), unused -> new ArrayList<>())
                            .add(new Pair(field.value(), other == null ? 0 : other.value()));
                      }
                    }));
  }

  List<Row> rows() {
    return pairs.entrySet().stream().map(field -> row(field.getKey(), field.getValue())).toList();
  }

  private static Row row(Name name, List<Pair> pairs) {
    double measured = percentile(pairs.stream().mapToDouble(Pair::measured), 50);
    double[] logs =
        pairs.stream()
            .filter(pair -> pair.fromHistory() > 0)
            .mapToDouble(pair -> Math.log(pair.fromHistory() / pair.measured()))
            .toArray();
    if (logs.length == 0) {
      return new Row(name, pairs.size(), 0, measured, null, null, null);
    }
    return new Row(
        name,
        pairs.size(),
        logs.length,
        measured,
        Math.exp(percentile(DoubleStream.of(logs), 50)),
        Math.exp(percentile(DoubleStream.of(logs).map(Math::abs), 50)),
        Math.exp(percentile(DoubleStream.of(logs).map(Math::abs), 90)));
  }

  private static double percentile(DoubleStream values, double percent) {
    return new Percentile(percent)
        .withEstimationType(Percentile.EstimationType.R_7)
        .evaluate(values.toArray());
  }
}
