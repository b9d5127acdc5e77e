package io.jobfit.mapreduce.observed;

import io.jobfit.contract.Stamps;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Scales a one-task sample up to the job that it was cut from. The result has the whole job's task
 * counts and counters, and is good for no time.
 */
public final class SampleExtrapolator {
  private static final Set<Counter> MEMORY =
      EnumSet.of(
          Counter.PHYSICAL_MEMORY_BYTES,
          Counter.PHYSICAL_MEMORY_BYTES_MAX,
          Counter.VIRTUAL_MEMORY_BYTES,
          Counter.VIRTUAL_MEMORY_BYTES_MAX,
          Counter.COMMITTED_HEAP_BYTES);

  private final Observation sample;
  private final int maps;
  private final int reduces;

  public SampleExtrapolator(Observation sample) {
    JobConf conf = sample.conf();
    double splits = conf.number(sample.mapCount(), Stamps.SAMPLE_SPLITS);
    double bytes =
        conf.number(0, Stamps.SAMPLE_INPUT_BYTES) / conf.number(0, Stamps.SAMPLE_SPLIT_BYTES);
    this.sample = sample;
    // As many splits like the sampled one as hold the whole input.
    this.maps = (int) Math.max(1, Math.rint(Double.isFinite(bytes) && bytes > 0 ? bytes : splits));
    this.reduces =
        sample.reduces().isEmpty()
            ? 0
            : (int) Math.max(1, conf.number(sample.run().reduces(), Stamps.SAMPLE_REDUCES));
  }

  /**
   * The whole job. Where it has no memory counters, all that a task is given counts as needed. Its
   * reducers never have any, since the sample's got only a part of each key's values.
   *
   * @param like the run whose keys and output grow with the input as this job's are taken to; the
   *     sample itself if there is none
   * @param mapsAlike whether every map needs the memory that the sampled one did
   */
  public Observation like(Observation like, boolean mapsAlike) {
    double groups = growth(keysLike(like), sample.total(Counter.REDUCE_INPUT_GROUPS));
    double written = writtenPerUnit(sample) > 0 ? writtenPerUnit(like) / writtenPerUnit(sample) : 1;
    double output = growth(written * (combines() ? groups : maps), 1);
    double spread = sample.run().reduces() / Math.max(1.0, reduces);
    List<Attempt> attempts = new ArrayList<>();
    sample.maps().all().forEach(map -> attempts.add(mapsAlike ? map : scaled(map, counter -> 1)));
    for (Attempt reducer : sample.reduces().all()) {
      attempts.add(
          scaled(
              reducer,
              counter ->
                  spread
                      * switch (counter) {
                        case REDUCE_INPUT_GROUPS -> groups;
                        case REDUCE_OUTPUT_RECORDS, BYTES_WRITTEN, HDFS_BYTES_WRITTEN -> output;
                        default -> maps;
                      }));
    }
    Run run = sample.run().resized(maps, reduces, attempts, conf());
    return new Observation(
        run,
        Observation.confOf(run),
        sample.settings().with(Setting.REDUCES, reduces).with(Setting.PROFILE, 0),
        Tasks.of(run, Attempt.Kind.MAP),
        Tasks.of(run, Attempt.Kind.REDUCE),
        sample.concurrency(),
        0);
  }

  /** Distinct keys grow as a power of the records, as words do in a text (Heaps' law). */
  private double keysLike(Observation like) {
    double power =
        Math.log(like.total(Counter.REDUCE_INPUT_GROUPS))
            / Math.log(like.total(Counter.MAP_OUTPUT_RECORDS));
    return Math.pow(sample.total(Counter.MAP_OUTPUT_RECORDS) * maps, power);
  }

  /** A job with a combiner writes by the key, and others by what their maps emit. */
  private double writtenPerUnit(Observation observed) {
    return observed.reduces().mean(Tasks::writtenBytes)
        * observed.run().reduces()
        / observed.total(combines() ? Counter.REDUCE_INPUT_GROUPS : Counter.MAP_OUTPUT_BYTES);
  }

  private boolean combines() {
    return sample.settings().on(Setting.COMBINER);
  }

  /** Nothing shrinks as the input grows, and nothing is taken to grow faster than it. */
  private double growth(double whole, double sampled) {
    double ratio = whole / sampled;
    return Double.isNaN(ratio) ? maps : Math.max(1, Math.min(maps, ratio));
  }

  private JobConf conf() {
    Map<String, JobConf.Entry> entries = new HashMap<>(sample.conf().entries());
    for (String key : Setting.REDUCES.keys()) {
      entries.computeIfPresent(
          key,
          (same, was) -> new JobConf.Entry(Integer.toString(reduces), was.source(), was.isFinal()));
    }
    return new JobConf(entries, sample.conf().inputs(), sample.conf().showsLaunch());
  }

  private static Attempt scaled(Attempt task, ToDoubleFunction<Counter> factor) {
    Map<Counter, Long> values = task.counters().asMap();
    values.keySet().removeAll(MEMORY);
    values.replaceAll((counter, value) -> Math.round(value * factor.applyAsDouble(counter)));
    return task.withCounters(AttemptCounters.of(values));
  }
}
