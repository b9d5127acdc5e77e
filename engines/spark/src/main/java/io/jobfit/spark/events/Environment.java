package io.jobfit.spark.events;

import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.SparkKeys;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.settings.AllowList;
import io.jobfit.spark.settings.SparkSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An application's command line and settings, and what its SQL sessions made of them. */
final class Environment {
  private static final Pattern DATABRICKS_JOB_CLUSTER = Pattern.compile("job-(\\d+)-run-");

  static final List<String> TIED_TO_CORES =
      List.of(
          "spark.kubernetes.executor.request.cores",
          "spark.kubernetes.executor.limit.cores",
          "spark.task.resource.gpu.amount",
          "spark.task.resource.fpga.amount");

  private Map<String, String> properties = Map.of();
  private Map<String, String> system = Map.of();
  private Map<String, String> atStart = Map.of();
  private final Map<String, String> session = new HashMap<>();
  private @Nullable Map<String, String> lastChanges;
  private Command command = Command.parse("");
  private String version = "";
  private boolean known;
  private boolean varies;

  void setVersion(String text) {
    Matcher number = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){1,2}").matcher(text);
    version = number.lookingAt() ? number.group() : version;
  }

  /** Spark writes it again whenever a jar or a file is added. */
  void update(EventFields event) {
    properties = event.object("Spark Properties").texts();
    system = event.object("System Properties").texts();
    command = Command.parse(system.getOrDefault("sun.java.command", ""));
    atStart = AllowList.of(event.object("Hadoop Properties").texts());
    atStart.putAll(AllowList.of(properties));
    known = !properties.isEmpty();
  }

  /** From Spark 3.3, each query lists what its session has changed. */
  void sessionChanged(Map<String, String> modified) {
    session.putAll(AllowList.of(modified));
  }

  /**
   * The settings of one stage. Its properties show what its session changed, in earlier versions
   * too.
   */
  SparkSettings during(Map<String, String> stageProperties, boolean ofQuery) {
    Map<String, String> changes = AllowList.of(stageProperties);
    changes
        .entrySet()
        .removeIf(
            one ->
                !one.getKey().startsWith("spark.sql.")
                    || one.getValue().equals(atStart.get(one.getKey())));
    if (known && ofQuery) {
      varies |= lastChanges != null && !lastChanges.equals(changes);
      lastChanges = changes;
      session.putAll(changes);
    }
    Map<String, String> values = new HashMap<>(atStart);
    values.putAll(changes);
    return new SparkSettings(version, false, values, Map.of());
  }

  SparkSettings settings(boolean python) {
    Map<String, String> values = new HashMap<>(atStart);
    Map<String, SparkSettings.Source> sources = new HashMap<>();
    AllowList.of(command.settings())
        .forEach(
            (key, given) -> {
              if (values.containsKey(key)) {
                sources.put(
                    key,
                    !given.equals(values.get(key))
                        ? SparkSettings.Source.CODE
                        : command.byOption().contains(key)
                            ? SparkSettings.Source.OPTION
                            : SparkSettings.Source.COMMAND_LINE);
              }
            });
    values.putAll(session);
    session.keySet().forEach(key -> sources.put(key, SparkSettings.Source.SESSION));
    return new SparkSettings(version, python, values, sources);
  }

  boolean hasHeapFlags() {
    return SparkKeys.JVM_OPTIONS.stream().anyMatch(key -> !HeapFlags.of(property(key)).isEmpty());
  }

  boolean tiesCores() {
    return TIED_TO_CORES.stream().anyMatch(properties::containsKey);
  }

  boolean isKnown() {
    return known;
  }

  boolean varies() {
    return varies;
  }

  Command command() {
    return command;
  }

  /** As the log has it, unmasked. */
  String property(String key) {
    return properties.getOrDefault(key, system.getOrDefault(key, ""));
  }

  /** On Kubernetes the driver's pod submits again, in client mode. */
  boolean isClusterMode() {
    return property("spark.submit.deployMode").equals("cluster")
        || property("spark.master").equals("yarn-cluster")
        || property("spark.kubernetes.submitInDriver").equals("true");
  }

  /** Databricks runs every job and notebook in one program, and names the job in a setting. */
  String program() {
    String job = property("spark.databricks.job.id");
    Matcher cluster =
        DATABRICKS_JOB_CLUSTER.matcher(property("spark.databricks.clusterUsageTags.clusterName"));
    if (job.isEmpty() && cluster.lookingAt()) {
      job = cluster.group(1);
    }
    return job.isEmpty() ? command.program() : "databricks job " + job;
  }

  ApplicationKind kind() {
    return property("spark.databricks.clusterSource").equals("JOB")
        ? ApplicationKind.BATCH
        : command.kind();
  }
}
