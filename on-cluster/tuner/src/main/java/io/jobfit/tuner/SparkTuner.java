package io.jobfit.tuner;

import io.jobfit.contract.Fields;
import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Decides which options {@code jobfit-spark-submit} adds to a command. Whatever goes wrong, it
 * changes no setting.
 */
public final class SparkTuner {
  /** Starts the line that the script reads: where to put the options, and then those. */
  private static final String ANSWER = "jobfit-options";

  private final SparkCommandLine command;
  private final Map<String, String> environment;
  private final Map<String, String> settings;
  private final Configuration conf = new Configuration();
  private final Map<String, String> added = new LinkedHashMap<>();

  private SparkTuner(SparkCommandLine command, Map<String, String> environment) throws IOException {
    this.command = command;
    this.environment = environment;
    this.settings = command.settings(environment);
    settings.forEach(
        (key, value) -> {
          if (key.startsWith("spark.hadoop.") || key.startsWith("spark.jobfit.")) {
            conf.set(key.replaceFirst("^spark\\.(hadoop\\.)?", ""), value);
          }
        });
  }

  /** Takes the arguments of {@code spark-submit}. */
  public static void main(String[] args) {
    List<String> answer =
        tune(Arrays.asList(args), System.getenv(), System.currentTimeMillis(), System.err::println);
    System.out.println(ANSWER + " " + String.join(" ", answer));
    System.out.flush();
    // Hadoop's shutdown hooks would wait for a file system that does not answer.
    Runtime.getRuntime().halt(0);
  }

  /**
   * Tells the user in one line, and returns how many arguments precede the new options, and then
   * those.
   */
  static List<String> tune(
      List<String> arguments, Map<String, String> environment, long nowMs, Consumer<String> log) {
    try {
      SparkTuner tuner = new SparkTuner(new SparkCommandLine(arguments), environment);
      tuner.decide(nowMs, log);
      List<String> answer = new ArrayList<>();
      answer.add(Integer.toString(tuner.command.optionCount));
      tuner.added.forEach((key, value) -> answer.add(tuner.command.overriding(key, value)));
      return Collections.unmodifiableList(answer);
    } catch (Decline e) {
      log.accept(declined(e.getMessage()));
    } catch (IOException | RuntimeException | LinkageError e) {
      log.accept(declined("the tuner failed: " + e));
    }
    return Collections.singletonList("0");
  }

  private static String declined(@Nullable String why) {
    return "jobfit: The application runs as submitted, because " + why + ".";
  }

  /** A declined application keeps its stamps, since tomorrow's advice is checked against them. */
  private void decide(long nowMs, Consumer<String> log) throws Decline {
    Options.Mode mode = Options.mode(conf);
    if (mode == Options.Mode.OFF || conf.get(Stamps.PURPOSE) != null) {
      return;
    }
    long timeoutMs = Options.timeoutMs(conf);
    String key = Deadline.within(timeoutMs, "its user", () -> command.submissionKey(logIn()));
    TunerEntry entry =
        Deadline.within(
                timeoutMs,
                "the advice",
                () ->
                    Lookup.of(
                        (source, cluster) -> latest(source.entriesOfSubmission(cluster, key), key),
                        conf,
                        nowMs))
            .entry;
    String code = Deadline.within(timeoutMs, "its code", () -> SparkFiles.code(command, conf));
    long inputBytes =
        Deadline.within(
            Options.listingTimeoutMs(conf),
            "its input's size",
            () -> SparkFiles.inputBytes(command, conf));
    stamp(SparkKeys.SUBMISSION, key);
    stamp(Stamps.CODE, code);
    stamp(Stamps.INPUT_BYTES, Long.toString(inputBytes));
    try {
      log.accept("jobfit: " + advise(entry, code, inputBytes, mode == Options.Mode.DRY_RUN));
    } catch (Decline e) {
      log.accept(declined(e.getMessage()));
    }
  }

  /** As {@code spark-submit} will. Returns the user that the application runs as. */
  private String logIn() throws IOException {
    UserGroupInformation.setConfiguration(conf);
    String principal = kerberosSetting("principal");
    String keytab = kerberosSetting("keytab").replaceFirst("^local:", "");
    if (!principal.isEmpty() && !keytab.isEmpty()) {
      UserGroupInformation.loginUserFromKeytab(principal, keytab);
    }
    String named =
        command.option("--proxy-user").isEmpty()
            ? environment.get("SPARK_USER")
            : command.option("--proxy-user");
    return named != null ? named : UserGroupInformation.getCurrentUser().getShortUserName();
  }

  /** Its option, its key, or its key before Spark 3. */
  private String kerberosSetting(String name) {
    String option = command.option("--" + name);
    return option.isEmpty()
        ? settings.getOrDefault(
            "spark.kerberos." + name, settings.getOrDefault("spark.yarn." + name, ""))
        : option;
  }

  /**
   * Applications may share a command but for their name. One that changes its work starts a new
   * family, which must then have run alone for a while.
   */
  private @Nullable TunerEntry latest(List<TunerEntry> entries, String key) throws Decline {
    // The program may have replaced the name that it was given.
    Predicate<TunerEntry> named =
        entry -> SparkKeys.isNamed(entry.unitKey, command.option("--name"));
    if (entries.stream().anyMatch(named)) {
      entries.removeIf(named.negate());
    }
    Function<TunerEntry, TunerEntry.RecentRuns> runs =
        entry -> Objects.requireNonNull(entry.submissions.get(key));
    entries.sort(Comparator.comparingLong(entry -> -runs.apply(entry).lastMs));
    if (entries.size() > 1
        && runs.apply(entries.get(1)).lastMs >= runs.apply(entries.get(0)).sinceMs) {
      throw new Decline(
          "its command has lately been that of both "
              + entries.get(0).unitKey
              + " and "
              + entries.get(1).unitKey);
    }
    return entries.isEmpty() ? null : entries.get(0);
  }

  private String advise(@Nullable TunerEntry entry, String code, long inputBytes, boolean dryRun)
      throws Decline {
    if (entry == null) {
      throw new Decline("there is no advice for its command yet");
    }
    if (entry.action != TunerEntry.Action.CHANGE) {
      return entry.unitKey + " needs no change.";
    }
    if (entry.version.equals(conf.get(Stamps.RECOMMENDATION))) {
      return entry.unitKey + " has " + entry.version + " already.";
    }
    TunerEntry.Precondition expected = entry.preconditions.get(entry.unitKey);
    if (expected == null) {
      throw new Decline("its advice is not known to be safe unattended");
    }
    if (entry.changes.isEmpty()) {
      throw new Decline("its advice is about keys that its code sets");
    }
    UnaryOperator<String> present =
        name ->
            SparkKeys.JVM_OPTIONS.contains(name)
                ? HeapFlags.of(settings.getOrDefault(name, ""))
                : settings.getOrDefault(name, "");
    Preconditions.check(entry, expected, code, inputBytes, present, conf);
    if (dryRun) {
      return "Dry run. " + entry.unitKey + " would get " + entry.version + ": " + entry.changes;
    }
    Map<String, String> replaced = new TreeMap<>(entry.changes);
    replaced.replaceAll((name, value) -> present.apply(name));
    added.putAll(entry.changes);
    stamp(Stamps.RECOMMENDATION, entry.version);
    stamp(Stamps.REPLACED, Fields.line(replaced));
    return entry.unitKey + " gets " + entry.version + ": " + entry.changes;
  }

  private void stamp(String key, String value) {
    added.put(SparkKeys.prefixed(key), value);
  }
}
