package io.jobfit.core.sizing;

import io.jobfit.core.sizing.Query.WorkloadItem;
import io.jobfit.core.text.Durations;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.text.YamlValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a query's {@code workload}. */
final class WorkloadSection {
  private static final List<String> KEYS =
      List.of("job", "name", "dataset", "input_scale", "input", "repeat", "arrival", "after");
  static final double DAY_SECONDS = 86_400;
  private static final int MOST_REPEATS = 1000;

  private WorkloadSection() {}

  /** How far back a workload of past runs reaches, or 0 for a list of jobs. */
  static double windowSeconds(YamlValue workload) {
    if (workload.isMapping()) {
      YamlValue last =
          workload.fields(Stream.concat(Stream.of("last"), KEYS.stream()).toList()).get("last");
      if (last == null) {
        return 0;
      }
      workload.fields(List.of("last", "input_scale"));
      double seconds =
          last.text().equalsIgnoreCase("night") ? DAY_SECONDS : Durations.seconds(last);
      if (seconds == 0) {
        throw last.error("last takes a length of time, as in {last: 8h}.");
      }
      return seconds;
    }
    boolean lastNight =
        workload.isText() && Spelling.normalized(workload.text()).equals("last_night");
    return lastNight ? DAY_SECONDS : 0;
  }

  /** The input_scale of past runs, which stands in the workload or beside it. */
  static double windowScale(YamlValue workload, @Nullable YamlValue beside) {
    boolean past = windowSeconds(workload) > 0;
    YamlValue inside =
        past && workload.isMapping()
            ? workload.fields(List.of("last", "input_scale")).get("input_scale")
            : null;
    if (beside != null && (!past || inside != null)) {
      throw beside.error(
          past
              ? "input_scale is already in the workload. Keep one."
              : "input_scale stands here only for last night. Give it to each listed job.");
    }
    YamlValue scale = inside == null ? beside : inside;
    return scale == null ? 1 : scale.number(0.000001, 1e6);
  }

  static List<WorkloadItem> items(YamlValue workload, QueryFileResolver files) {
    List<WorkloadItem> items = new ArrayList<>();
    for (YamlValue entry : workload.items()) {
      items.add(item(entry, items, files));
    }
    if (items.isEmpty()) {
      throw workload.error("the workload is empty. List its jobs, or write workload: last night.");
    }
    return items;
  }

  private static WorkloadItem item(
      YamlValue entry, List<WorkloadItem> earlier, QueryFileResolver files) {
    Map<String, YamlValue> fields = entry.isMapping() ? entry.fields(KEYS) : Map.of("job", entry);
    YamlValue job = fields.get("job");
    if (job == null) {
      throw entry.error("this entry names no job. Add job: with a family or a job id.");
    }
    YamlValue input = fields.get("input");
    YamlValue scale = fields.get("input_scale");
    if (input != null && scale != null) {
      throw scale.error("input and input_scale both give the input's size. Keep one.");
    }
    YamlValue dataset = fields.get("dataset");
    YamlValue repeat = fields.get("repeat");
    YamlValue arrival = fields.get("arrival");
    return new WorkloadItem(
        job.where(),
        fields.getOrDefault("name", job).text(),
        job.text(),
        dataset == null ? null : dataset.text(),
        scale == null ? 1 : scale.number(0.000001, 1e6),
        input == null ? null : layout(input, files),
        repeat == null ? 1 : repeat.wholeNumber(1, MOST_REPEATS),
        arrival == null ? 0 : Durations.seconds(arrival),
        after(fields.get("after"), arrival != null, earlier));
  }

  /** A job waits for the one before it, unless it says what to wait for or when it arrives. */
  private static List<Integer> after(
      @Nullable YamlValue after, boolean arrives, List<WorkloadItem> earlier) {
    if (after == null) {
      return arrives || earlier.isEmpty() ? List.of() : List.of(earlier.size() - 1);
    }
    List<String> names = earlier.stream().map(WorkloadItem::name).toList();
    List<Integer> positions = new ArrayList<>();
    for (YamlValue name : after.items()) {
      if (!names.contains(name.text())) {
        throw name.error(
            "no earlier job is called \"%s\". %s"
                .formatted(
                    name.text(),
                    names.isEmpty()
                        ? "List a job before those that wait for it."
                        : Spelling.hint(name.text(), names)));
      }
      positions.add(names.lastIndexOf(name.text()));
    }
    return positions;
  }

  private static InputLayout layout(YamlValue input, QueryFileResolver files) {
    String path = files.resolve(input.text());
    try {
      InputLayout layout = files.input(path);
      if (layout.bytes() == 0) {
        throw input.error(path + " has no data. Check the path, or give input_scale.");
      }
      return layout;
    } catch (IOException e) {
      throw input.error(
          "%s: %s. Check the path, or give input_scale.".formatted(path, e.getMessage()));
    }
  }
}
