package io.jobfit.mapreduce.trace;

import io.jobfit.mapreduce.observed.Dataflow;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.phases.JobOutput;
import io.jobfit.mapreduce.phases.MapTask;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.Flow;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import java.util.HashMap;
import java.util.Map;

/** The Elastisizer's Table 4 without a trace: the counters, and what follows from the settings. */
public final class CountedFlow {
  private final Map<String, Field> fields = new HashMap<>();
  private final Observation observed;
  private final Dataflow data;

  private CountedFlow(Observation observed, Dataflow data) {
    this.observed = observed;
    this.data = data;
  }

  /** The mean task of a side that has so many. */
  public static Map<String, Field> of(
      Observation observed, Dataflow data, TaskType side, int count) {
    CountedFlow flow = new CountedFlow(observed, data);
    Tasks tasks = observed.tasks(side);
    for (Counter counter : Counter.values()) {
      if (tasks.has(counter)) {
        flow.fields.put(counter.name(), new Field(tasks.mean(counter), Origin.MEASURED));
      }
    }
    flow.put(side == TaskType.MAP ? Flow.MAP_TASKS : Flow.REDUCE_TASKS, count, Origin.MEASURED);
    if (side == TaskType.MAP) {
      flow.maps(tasks);
    } else {
      flow.reducers(tasks);
    }
    return flow.fields;
  }

  private void maps(Tasks maps) {
    if (maps.mean(Tasks::inputBytes) > 0) {
      put(Flow.MAP_INPUT_BYTES, maps.mean(Tasks::inputBytes), Origin.DERIVED);
    }
    if (observed.run().reduces() == 0) {
      written(Flow.MAP_OUTPUT_BYTES, maps);
      return;
    }
    double spills = maps.mean(this::spills);
    if (spills == 0) {
      return;
    }
    double factor = Math.max(2, observed.settings().get(Setting.SORT_FACTOR));
    double merges = maps.mean(map -> Math.ceil(Math.max(0, spills(map) - 1) / (factor - 1)));
    double records = maps.mean(Counter.MAP_OUTPUT_RECORDS);
    double left =
        observed.settings().on(Setting.COMBINER) ? Dataflow.combinedInSpills(maps) : records;
    double width =
        data.shuffled().recordBytes(observed.settings())
            * data.shuffled().storedRatio(observed.settings());
    put(Flow.MAP_NUM_SPILLS, spills, Origin.DERIVED);
    put(Flow.MAP_NUM_SPILL_MERGES, merges, Origin.DERIVED);
    put(Flow.MAP_RECS_PER_BUFF_SPILL, records / spills, Origin.DERIVED);
    put(Flow.MAP_BUFF_SPILL_SIZE, maps.mean(Counter.MAP_OUTPUT_BYTES) / spills, Origin.DERIVED);
    put(Flow.MAP_RECORDS_PER_SPILL, left / spills, Origin.DERIVED);
    put(Flow.MAP_SPILL_SIZE, left * width / spills, Origin.DERIVED);
  }

  private double spills(Attempt map) {
    double records = map.count(Counter.MAP_OUTPUT_RECORDS);
    double width = map.count(Counter.MAP_OUTPUT_BYTES) / Math.max(1, records);
    return Math.ceil(
        records / MapTask.recordsPerSpill(width, observed.settings(), observed.run().generation()));
  }

  private void reducers(Tasks reducers) {
    if (reducers.has(Counter.REDUCE_INPUT_RECORDS)) {
      double width = data.shuffled().recordBytes(observed.settings());
      put(
          Flow.REDUCE_INPUT_BYTES,
          reducers.mean(Counter.REDUCE_INPUT_RECORDS) * width,
          Origin.DERIVED);
    }
    written(Flow.REDUCE_OUTPUT_BYTES, reducers);
  }

  private void written(Flow flow, Tasks tasks) {
    if (tasks.has(Counter.HDFS_BYTES_WRITTEN) || tasks.has(Counter.BYTES_WRITTEN)) {
      double bytes = tasks.mean(Tasks::writtenBytes) / JobOutput.storedRatio(observed.settings());
      boolean compressed = observed.settings().on(Setting.COMPRESS_OUTPUT);
      fields.put(flow.name(), new Field(bytes, compressed ? Origin.DERIVED : Origin.MEASURED));
    }
  }

  private void put(Flow flow, double value, Origin origin) {
    fields.putIfAbsent(flow.name(), new Field(value, origin));
  }
}
