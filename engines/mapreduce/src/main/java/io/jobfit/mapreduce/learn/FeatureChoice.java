package io.jobfit.mapreduce.learn;

import io.jobfit.mapreduce.settings.TaskType;
import java.util.List;

/** The names of the features that tell jobs apart best, on each side, best first. */
public record FeatureChoice(List<String> map, List<String> reduce) implements ModelParameters {
  public FeatureChoice {
    map = List.copyOf(map);
    reduce = List.copyOf(reduce);
  }

  public List<String> of(TaskType side) {
    return side == TaskType.MAP ? map : reduce;
  }
}
