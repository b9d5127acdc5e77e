package io.jobfit.cli;

import io.jobfit.core.phases.Phase;
import io.jobfit.core.settings.Side;
import io.jobfit.core.whatif.Prediction;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The mean map and reducer behind a prediction: their bytes, and their phases on an idle node. */
final class VirtualProfile {
  private VirtualProfile() {}

  static Json json(Prediction job) {
    return new Json()
        .with("map", figures(job, Side.MAP))
        .with("reduce", job.reduces().count() == 0 ? null : figures(job, Side.REDUCE));
  }

  static Rows rows(Prediction before, Prediction after) {
    Rows rows = new Rows("mean task", "", "as it is", "as asked");
    for (Side side : Side.values()) {
      Map<String, Double> was = figures(before, side);
      Map<String, Double> will = figures(after, side);
      Set<String> names = new LinkedHashSet<>(was.keySet());
      names.removeIf(name -> was.getOrDefault(name, 0.0) + will.getOrDefault(name, 0.0) == 0);
      names.forEach(
          name -> rows.add(side.noun(), name.replace('_', ' '), was.get(name), will.get(name)));
    }
    return rows;
  }

  private static Map<String, Double> figures(Prediction job, Side side) {
    boolean map = side == Side.MAP;
    Map<String, Double> figures = new LinkedHashMap<>();
    if (map) {
      figures.put("spills", job.map().spills());
    }
    figures.put(
        "local_bytes_written",
        map ? job.map().localBytesWritten() : job.reduce().localBytesWritten());
    figures.put(
        "local_bytes_read", map ? job.map().localBytesRead() : job.reduce().localBytesRead());
    figures.put("network_bytes", map ? job.map().finalBytes() : job.reduce().shuffleBytes());
    for (Phase phase : Phase.values()) {
      String name = phase.reported().name().toLowerCase(Locale.ROOT) + "_seconds";
      figures.merge(name, job.shape(side).times().seconds(phase), Double::sum);
    }
    return figures;
  }
}
