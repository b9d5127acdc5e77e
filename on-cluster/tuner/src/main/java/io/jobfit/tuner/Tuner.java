package io.jobfit.tuner;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Fields;
import io.jobfit.contract.Globs;
import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.ProfilerSettings;
import io.jobfit.contract.Stamps;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerHeader;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** Decides what becomes of one job. Whatever goes wrong here, the job runs as it was submitted. */
final class Tuner {

  /**
   * Enough tasks for a profile, at a tenth of the profiler's cost. It takes the first in any case.
   */
  private static final double PROFILED_SHARE = 0.1;

  private final Configuration conf;
  private final Edits edits;

  private Tuner(Configuration conf, Edits edits) {
    this.conf = conf;
    this.edits = edits;
  }

  /** Changes the configuration, tells the user in one line, and returns what can be taken back. */
  static Edits tune(Configuration conf, long nowMs, Consumer<String> log) {
    Edits edits = new Edits(conf);
    try {
      Options.Mode mode = Options.mode(conf);
      if (mode != Options.Mode.OFF && conf.get(Stamps.PURPOSE) == null) {
        log.accept("jobfit: " + new Tuner(conf, edits).tune(mode == Options.Mode.DRY_RUN, nowMs));
      }
    } catch (Decline e) {
      log.accept("jobfit: The job runs as submitted, because " + e.getMessage() + ".");
    } catch (IOException | RuntimeException | LinkageError e) {
      edits.undo();
      log.accept("jobfit: The job runs as submitted, because the tuner failed: " + e);
    }
    return edits;
  }

  private String tune(boolean dryRun, long nowMs) throws IOException, Decline {
    String name = conf.get("mapreduce.job.name", "");
    FamilyKey key =
        FamilyKey.of(UserGroupInformation.getCurrentUser().getShortUserName(), name, conf::getRaw);
    String unitKey = Optional.ofNullable(key.script()).orElse(key.family());
    // Work that overruns must not read a configuration that the submission goes on to change.
    Configuration copy = new Configuration(conf);
    long timeoutMs = Options.timeoutMs(conf);
    Lookup advice =
        Deadline.within(
            timeoutMs,
            "the advice",
            () -> Lookup.of((source, cluster) -> source.entry(cluster, unitKey), copy, nowMs));
    String code = key.script() == null ? JobSubmission.code(conf) : "";
    long inputBytes =
        Deadline.within(
            Options.listingTimeoutMs(conf),
            "its input's size",
            () -> JobSubmission.inputBytes(copy));
    // Tomorrow's advice is checked against these, whatever is decided today.
    edits.set(Stamps.FAMILY, key.family());
    edits.set(Stamps.CODE, code);
    edits.set(Stamps.INPUT_BYTES, Long.toString(inputBytes));

    TunerEntry entry = advice.entry;
    if (entry == null || entry.action == TunerEntry.Action.PROFILE) {
      return profile(
          advice.header,
          Arrays.asList(key.family(), unitKey, FamilyKey.withoutHash(unitKey), name),
          dryRun);
    }
    if (entry.action == TunerEntry.Action.LEAVE) {
      return key.family() + " needs no change.";
    }
    if (entry.version.equals(conf.getTrimmed(Stamps.RECOMMENDATION))) {
      return key.family() + " has " + entry.version + " already.";
    }
    Preconditions.check(entry, key, code, inputBytes, conf);
    if (dryRun) {
      return "Dry run. " + key.family() + " would get " + entry.version + ": " + entry.changes;
    }
    apply(entry);
    return key.family() + " gets " + entry.version + ": " + entry.changes;
  }

  private void apply(TunerEntry entry) {
    Map<String, String> replaced = new TreeMap<>();
    entry.changes.keySet().forEach(key -> replaced.put(key, JobSubmission.comparable(conf, key)));
    entry.changes.forEach(
        (key, value) ->
            edits.set(
                key,
                HeapFlags.isOptions(key)
                    ? HeapFlags.withMax(JobSubmission.value(conf, key), value)
                    : value));
    edits.set(Stamps.RECOMMENDATION, entry.version);
    edits.set(Stamps.REPLACED, Fields.line(replaced));
  }

  private String profile(TunerHeader policy, List<String> names, boolean dryRun)
      throws Decline, IOException {
    String archive = conf.getTrimmed(Options.PROFILER, "");
    boolean allowed =
        names.stream().anyMatch(name -> Globs.match(policy.profiled, name))
            && names.stream().noneMatch(name -> Globs.match(policy.excludedFamilies, name))
            && !Globs.matchQueue(
                policy.excludedQueues, conf.getTrimmed("mapreduce.job.queuename", "default"));
    if (!allowed || conf.getBoolean("mapreduce.task.profile", false)) {
      throw new Decline("there is no advice for " + names.get(0) + " yet");
    }
    if (archive.isEmpty()) {
      throw new Decline(
          "there is no advice for "
              + names.get(0)
              + " yet, and no "
              + Options.PROFILER
              + " to profile it with");
    }
    // An archive that is not there would fail the submission.
    org.apache.hadoop.fs.Path zip = new org.apache.hadoop.fs.Path(archive);
    Configuration copy = new Configuration(conf);
    URI found =
        Deadline.within(
            Options.timeoutMs(conf),
            "the profiler's archive",
            () -> zip.getFileSystem(copy).getFileStatus(zip).getPath().toUri());
    Map<String, String> settings = ProfilerSettings.forYarn(found, PROFILED_SHARE);
    for (String key : settings.keySet()) {
      Preconditions.requireFree(key, conf);
    }
    if (!dryRun) {
      settings.forEach(
          (key, value) -> {
            String own = key.endsWith("archives") ? conf.get(key, "") : "";
            edits.set(key, own.isEmpty() ? value : own + "," + value);
          });
    }
    return (dryRun ? "Dry run. " + names.get(0) + " would be" : names.get(0) + " is")
        + " profiled, since nothing like it is known.";
  }
}
