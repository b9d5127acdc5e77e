package io.jobfit.mapreduce.features;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Picks the runs of a family that stand for it in a store, since the others only repeat them. */
public final class Representatives {
  /** With two, each run of a family that has several finds another. */
  private static final int OF_A_KIND = 2;

  private Representatives() {}

  /** The newest two, profiled and not, for each doubling of the input. */
  public static List<Run> of(List<Run> family) {
    Map<String, Integer> taken = new HashMap<>();
    List<Run> chosen = new ArrayList<>();
    for (Run run : family.stream().sorted(Run.OLDEST_FIRST.reversed()).toList()) {
      if (Observation.possible(run) && taken.merge(kind(run), 1, Integer::sum) <= OF_A_KIND) {
        chosen.add(run);
      }
    }
    return chosen;
  }

  private static String kind(Run run) {
    double bytes = Tasks.of(run, Attempt.Kind.MAP).mean(Tasks::inputBytes) * run.maps();
    return Math.getExponent(bytes) + " " + run.profiled() + " " + (run.conf() != null);
  }
}
