package io.jobfit.testbed.corpus;

import io.jobfit.workloads.data.DataSet;
import io.jobfit.workloads.jobs.Stage;
import io.jobfit.workloads.jobs.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One job to record. Its settings are those of its variant, without the profiler's. */
record CorpusRun(
    Workload workload,
    String stage,
    Data data,
    String variant,
    Map<String, String> settings,
    Kind kind) {
  enum Kind {
    PLAIN,
    PROFILED,
    SAMPLE
  }

  /** The data sets. Their folders are named by date, as those of a recurring job would be. */
  enum Data {
    SMALL("2026-03-02"),
    LARGE("2026-04-06"),
    LONG("2026-05-04");

    static final int LONG_TO_SMALL = 8;

    final String day;

    Data(String day) {
      this.day = day;
    }

    DataSet shape() {
      return switch (this) {
        case SMALL -> new DataSet(1, 2, 0.5, 1);
        case LARGE -> new DataSet(2, 4, 0.6, 1.05);
        case LONG -> new DataSet(4, 2, 0.5 * LONG_TO_SMALL, 1);
      };
    }
  }

  /** What tells this run from all others, as the index's first columns. */
  List<String> coordinates() {
    return List.of(workload.name(), stage, lowerCase(data), variant, lowerCase(kind));
  }

  String folder() {
    return String.join("/", coordinates());
  }

  String jobName() {
    return workload.name() + "/" + stage;
  }

  boolean hasOneReducer() {
    return settings.getOrDefault(CorpusPlan.REDUCERS, "1").equals("1");
  }

  List<String> earlierStages() {
    return workload.stages().stream()
        .map(Stage::name)
        .takeWhile(name -> !name.equals(stage))
        .toList();
  }

  boolean feedsLaterStage() {
    return earlierStages().size() < workload.stages().size() - 1;
  }

  private static String lowerCase(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
