package io.jobfit.mapreduce.features;

import io.jobfit.mapreduce.settings.TaskType;

/** The static features of PStorM's Table 3 that are names. Its other two are the graphs. */
public enum Category {
  IN_FORMATTER,
  MAPPER,
  MAP_IN_KEY,
  MAP_IN_VAL,
  MAP_OUT_KEY,
  MAP_OUT_VAL,
  COMBINER,
  REDUCER,
  RED_OUT_KEY,
  RED_OUT_VAL,
  OUT_FORMATTER,
  /** Not the paper's: the outline of a Hive or Pig stage, whose classes are those of all others. */
  PLAN;

  /** The one that names a side's function. */
  public static Category function(TaskType side) {
    return side == TaskType.MAP ? MAPPER : REDUCER;
  }
}
