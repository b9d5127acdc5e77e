package io.jobfit.spark;

import static io.jobfit.spark.settings.SparkSetting.DRIVER_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.DYNAMIC_ALLOCATION;
import static io.jobfit.spark.settings.SparkSetting.EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_CORES;
import static io.jobfit.spark.settings.SparkSetting.EXECUTOR_MEMORY;
import static io.jobfit.spark.settings.SparkSetting.FILE_SPLIT_SIZE;
import static io.jobfit.spark.settings.SparkSetting.INITIAL_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MAX_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.MIN_EXECUTORS;
import static io.jobfit.spark.settings.SparkSetting.TASK_CPUS;
import static io.jobfit.spark.settings.SparkSetting.TOTAL_CORES;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.dag.engine.Conditions;
import io.jobfit.dag.engine.Question;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.SparkSubmission;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.AllowList;
import io.jobfit.spark.settings.SparkSetting;
import io.jobfit.spark.settings.SparkSettings;
import io.jobfit.spark.settings.Unit;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a what-if as another submission of one application. */
final class SparkQuestions {

  private static final int MOST_EXECUTORS = 1_000_000;
  private static final int MOST_CORES = 1000;

  private final SparkRun run;
  private final SparkSubmission before;
  private final ClusterSpec cluster;
  private final List<String> warnings = new ArrayList<>();

  /** The modelled keys that the question sets, in today's spelling. */
  private final Map<String, String> changes = new HashMap<>();

  private SparkQuestions(SparkRun run, ClusterSpec cluster) {
    this.run = run;
    this.before = run.submission();
    this.cluster = cluster;
  }

  /** Throws a {@link BadInputException} if the application cannot run so. */
  static Question of(WhatIf asked, SparkRun baseline, ClusterSpec cluster, Conditions conditions) {
    WhatIf.OtherNodes nodes = asked.otherNodes();
    ClusterSpec target = nodes != null ? nodes.type().withContainers() : asked.target();
    return new SparkQuestions(baseline, target == null ? cluster : target.over(cluster))
        .read(asked, conditions, target != null);
  }

  private Question read(WhatIf asked, Conditions conditions, boolean otherCluster) {
    WhatIf.ConfFile file = asked.conf();
    SparkSettings settings = file == null ? before.settings() : whole(file);
    asked.settings().forEach(setting -> set(setting.getKey(), setting.getValue()));
    settings = settings.with(changes);

    boolean local = before.isLocal() && !changes.containsKey(EXECUTORS.key());
    if (before.isLocal()) {
      // Its one JVM is the model of an executor, under whichever name its heap is asked about.
      String heap =
          Unit.MB.format(settings.get(sets(EXECUTOR_MEMORY) ? EXECUTOR_MEMORY : DRIVER_MEMORY));
      settings = settings.with(Map.of((local ? DRIVER_MEMORY : EXECUTOR_MEMORY).key(), heap));
      if (sets(EXECUTORS) || sets(EXECUTOR_MEMORY) || sets(EXECUTOR_CORES)) {
        warnings.add("It ran in local mode, so its driver is taken as the model of an executor.");
      }
    }
    boolean setsBounds =
        sets(DYNAMIC_ALLOCATION)
            || sets(MIN_EXECUTORS)
            || sets(INITIAL_EXECUTORS)
            || sets(MAX_EXECUTORS);
    if (sets(EXECUTORS) && !setsBounds && settings.isOn(DYNAMIC_ALLOCATION)) {
      settings = settings.with(Map.of(DYNAMIC_ALLOCATION.key(), "false"));
      warnings.add(
          "%s is taken as a fixed number of executors, with dynamic allocation off. Set %s to ask about its bound."
              .formatted(EXECUTORS.key(), MAX_EXECUTORS.key()));
    }
    int cores = sets(EXECUTOR_CORES) ? (int) settings.get(EXECUTOR_CORES) : before.cores();
    ClusterSpec target = asked.target();
    Integer nodes = asked.nodes() != null || target == null ? asked.nodes() : target.nodes();
    SparkSubmission submission =
        new SparkSubmission(
            settings,
            before.isLocal() && !local ? Master.UNKNOWN : before.master(),
            before.clusterMode(),
            executors(settings, cores, nodes),
            cores,
            before.scansFileSource());
    if (setsBounds && !submission.isDynamic() && !sets(DYNAMIC_ALLOCATION)) {
      warnings.add("Dynamic allocation is off, so its bounds change nothing in the answer.");
    }
    require(submission, otherCluster);
    return new Question(submission, conditions, List.copyOf(warnings));
  }

  private boolean sets(SparkSetting setting) {
    return changes.containsKey(setting.key());
  }

  /** A properties file, such as {@code spark-defaults.conf}. What it lacks has its default. */
  private SparkSettings whole(WhatIf.ConfFile file) {
    Properties properties = new Properties();
    try (Reader text = new UnicodeReader(file.files().open(file.path()))) {
      properties.load(text);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(file.path() + ": cannot be read: " + FileErrors.describe(e), e);
    }
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      values.put(key, properties.getProperty(key).strip());
    }
    if (values.keySet().stream().noneMatch(key -> key.startsWith("spark."))) {
      throw new BadInputException(
          file.path() + ": has no Spark setting. Give a properties file like spark-defaults.conf.");
    }
    try {
      values.forEach(
          (key, value) -> {
            if (isModelled(key) && !value.equals(before.settings().values().get(key))) {
              set(key, value);
            }
          });
    } catch (BadInputException e) {
      throw new BadInputException(file.path() + ": " + e.getMessage(), e);
    }
    SparkSettings own = before.settings();
    return new SparkSettings(own.version(), own.python(), AllowList.of(values), Map.of());
  }

  private boolean isModelled(String key) {
    return SparkSetting.withKey(key).isPresent()
        || (SparkSubmission.OTHER_KEYS.containsKey(key)
            && (before.settings().isBefore(1, 6)
                || !SparkSubmission.KEYS_BEFORE_1_6.contains(key)));
  }

  private void set(String key, String value) {
    Optional<SparkSetting> setting = SparkSetting.withKey(key);
    if (setting.isPresent()) {
      setting.get().check(key, value);
      changes.put(setting.get().key(), value.strip());
      if (before.settings().source(setting.get()).beatsCommandLine()) {
        warnings.add(
            "The application sets %s itself, so --conf would not change it.".formatted(key));
      }
      if (setting.get() == TOTAL_CORES && !run.master().takesTotalCores()) {
        warnings.add(key + " changes nothing under its master.");
      }
      if (setting.get() == FILE_SPLIT_SIZE && !before.scansFileSource()) {
        warnings.add("It reads no files that %s splits, so that changes nothing.".formatted(key));
      }
    } else if (isModelled(key)) {
      Unit unit = SparkSubmission.OTHER_KEYS.getOrDefault(key, Unit.COUNT);
      if (unit.parse(value).isEmpty()) {
        throw new BadInputException(
            "%s must be %s, but is \"%s\".".formatted(key, unit.expected(), value));
      }
      changes.put(key, value.strip());
    } else {
      Optional<String> meant =
          AllowList.keys().contains(key)
              ? Optional.empty()
              : Spelling.nearest(key, new TreeSet<>(AllowList.keys())).filter(this::isModelled);
      if (meant.isPresent()) {
        throw new BadInputException(
            "unknown setting \"%s\". Did you mean %s?".formatted(key, meant.get()));
      }
      warnings.add(key + " is not modelled, and changes nothing in the answer.");
    }
  }

  private int executors(SparkSettings settings, int cores, @Nullable Integer nodes) {
    if (sets(EXECUTORS)) {
      return (int) settings.get(EXECUTORS);
    }
    if (run.master().takesTotalCores()
        && settings.isSet(TOTAL_CORES)
        && (sets(TOTAL_CORES) || sets(EXECUTOR_CORES))) {
      return (int) (settings.get(TOTAL_CORES) / cores);
    }
    if (nodes != null && !before.isLocal()) {
      warnings.add(
          settings.isOn(DYNAMIC_ALLOCATION)
              ? "With dynamic allocation the number of nodes changes nothing. Set %s."
                  .formatted(MAX_EXECUTORS.key())
              : "Each node is taken to have as many executors as in the run.");
      return (int)
          Math.max(
              1,
              Math.round(
                  (double) nodes
                      * before.executors()
                      / Math.max(1, Math.min(run.dag().hosts(), before.executors()))));
    }
    if (before.isDynamic()
        && !settings.isOn(DYNAMIC_ALLOCATION)
        && run.master() != Master.STANDALONE) {
      return (int) settings.get(EXECUTORS);
    }
    return before.executors();
  }

  private void require(SparkSubmission asked, boolean otherCluster) {
    SparkSettings settings = asked.settings();
    double least =
        asked.isDynamic()
            ? Math.max(
                Math.max(settings.get(MIN_EXECUTORS), settings.get(INITIAL_EXECUTORS)),
                sets(EXECUTORS) ? asked.executors() : 0)
            : asked.executors();
    double most = asked.isDynamic() ? settings.get(MAX_EXECUTORS) : least;
    refuseIf(most < 1, "No task can run without an executor. Ask for at least 1.");
    refuseIf(
        least > MOST_EXECUTORS || asked.cores() > MOST_CORES,
        "jobfit predicts for at most %d executors of %d cores."
            .formatted(MOST_EXECUTORS, MOST_CORES));
    refuseIf(
        least > most,
        "Dynamic allocation would start with %.0f executors, which is more than %s (%.0f)."
            .formatted(least, MAX_EXECUTORS.key(), most));
    refuseIf(
        asked.cores() < settings.get(TASK_CPUS),
        "%s is %.0f, so no task fits an executor of %d cores."
            .formatted(TASK_CPUS.key(), settings.get(TASK_CPUS), asked.cores()));
    if (otherCluster || asked.containerMb() > before.containerMb()) {
      double largestMb =
          Math.min(
              Objects.requireNonNullElse(cluster.memoryMb(), Integer.MAX_VALUE),
              otherCluster ? Integer.MAX_VALUE : before.yarnLimit("mb").orElse(Integer.MAX_VALUE));
      refuseIf(
          asked.containerMb() > largestMb,
          "An executor would take %d MB with its overhead, but the cluster gives at most %.0f MB."
              .formatted(asked.containerMb(), largestMb));
    }
    Integer nodes = cluster.nodes();
    Integer nodeMb = cluster.memoryMb();
    if (nodes != null && nodeMb != null && !changes.isEmpty()) {
      long room = (long) nodes * (nodeMb / asked.containerMb());
      if (least > room) {
        warnings.add(
            "The cluster has memory for only %d such executors. The answer assumes that it gets all."
                .formatted(room));
      }
    }
    if (run.has(Trait.BARRIER)
        && most * asked.slots() < (double) before.executors() * before.slots()) {
      warnings.add("It has a barrier stage, which fails unless all its tasks get a slot at once.");
    }
  }

  private static void refuseIf(boolean impossible, String why) {
    if (impossible) {
      throw new BadInputException(why);
    }
  }
}
