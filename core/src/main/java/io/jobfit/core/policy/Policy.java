package io.jobfit.core.policy;

import io.jobfit.contract.Globs;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunSummary;
import io.jobfit.core.settings.TunableSetting;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user's rules for tuning. A job is named as {@link JobNames} says.
 *
 * @param minGain the least share of the objective that is worth a change
 * @param memoryHeadroom the share of memory kept above what the largest task has used
 * @param toleratedSlowdown the share by which a job may run slower with advice that then stays
 * @param siteDefaultsAfterDays how long the history must be before a site default is lowered
 * @param pinnedKeys the jobs in which each setting keeps its value
 * @param excludedKeys settings that are never advised
 * @param allowed the jobs for which each risky kind of change may be advised, by its key
 * @param profiled the jobs without advice that the tuner may profile
 */
public record Policy(
    Objective objective,
    double minGain,
    double memoryHeadroom,
    double toleratedSlowdown,
    int siteDefaultsAfterDays,
    Map<TunableSetting, Patterns> pinnedKeys,
    Set<TunableSetting> excludedKeys,
    Patterns excludedFamilies,
    Patterns excludedQueues,
    Map<String, Patterns> allowed,
    Patterns profiled)
    implements Serializable {

  public static final Policy DEFAULT =
      new Policy(
          Objective.BALANCED,
          0.1,
          0.25,
          0.1,
          30,
          Map.of(),
          Set.of(),
          Patterns.NONE,
          Patterns.NONE,
          Map.of(),
          Patterns.NONE);

  public Policy {
    pinnedKeys = Map.copyOf(pinnedKeys);
    excludedKeys = Set.copyOf(excludedKeys);
    allowed = Map.copyOf(allowed);
  }

  public Policy with(Objective other) {
    return copy(other, pinnedKeys, excludedFamilies, allowed);
  }

  /** With these settings pinned in every job too. */
  public Policy pinning(Collection<? extends TunableSetting> settings) {
    Map<TunableSetting, Patterns> pinned = new HashMap<>(pinnedKeys);
    settings.forEach(setting -> pinned.put(setting, Patterns.ALL));
    return copy(objective, pinned, excludedFamilies, allowed);
  }

  /** Every name of a job that {@link #resolved} looks up. */
  public List<String> jobNames() {
    return Stream.of(pinnedKeys.values(), List.of(excludedFamilies), allowed.values())
        .flatMap(Collection::stream)
        .flatMap(patterns -> patterns.globs().stream())
        .distinct()
        .toList();
  }

  /** With the key of each job that it names by an id, a prefix, or the name of another run. */
  public Policy resolved(NameResolver names) {
    Map<TunableSetting, Patterns> pinned =
        new TreeMap<>(Comparator.comparing(setting -> setting.keys().get(0)));
    pinned.putAll(pinnedKeys);
    pinned.replaceAll((setting, jobs) -> names.all("The policy's pinned_keys", jobs));
    Map<String, Patterns> permitted = new TreeMap<>(allowed);
    permitted.replaceAll((key, jobs) -> names.certain("The policy's " + key, jobs));
    return copy(
        objective,
        pinned,
        names.all("The policy's excluded_families", excludedFamilies),
        permitted);
  }

  private Policy copy(
      Objective goal,
      Map<TunableSetting, Patterns> pinned,
      Patterns excluded,
      Map<String, Patterns> permitted) {
    return new Policy(
        goal,
        minGain,
        memoryHeadroom,
        toleratedSlowdown,
        siteDefaultsAfterDays,
        pinned,
        excludedKeys,
        excluded,
        excludedQueues,
        permitted,
        profiled);
  }

  /**
   * What it says of these runs of one family or script, as a text. An entry about another job
   * leaves that as it is.
   */
  public String fingerprint(List<RunSummary> runs) {
    Map<String, Patterns> lists = new TreeMap<>(allowed);
    pinnedKeys.forEach((setting, jobs) -> lists.put(setting.keys().get(0), jobs));
    lists.put("excluded", excludedFamilies);
    Set<String> said = new TreeSet<>();
    excludedKeys.forEach(setting -> said.add("never " + setting.keys().get(0)));
    for (RunSummary run : runs) {
      Set<String> ofRun = new TreeSet<>();
      lists.forEach(
          (list, jobs) -> {
            if (jobs.matchJob(run.family(), run.unitKey(), run.name())) {
              ofRun.add(list);
            }
          });
      said.add(ofRun + " " + Globs.matchQueue(excludedQueues.globs(), run.queue()));
    }
    return List.of(objective, minGain, memoryHeadroom, toleratedSlowdown, said).toString();
  }

  /** A sentence for each excluded queue that is none of these. */
  public List<String> unknownQueues(Collection<String> queues) {
    return excludedQueues.globs().stream()
        .filter(glob -> queues.stream().noneMatch(queue -> Globs.matchQueue(List.of(glob), queue)))
        .map(
            glob ->
                "The policy's excluded_queues names \"%s\", which matches no job's queue."
                    .formatted(glob))
        .toList();
  }

  public boolean excludesFamily(JobRun run) {
    return names(excludedFamilies, run);
  }

  public boolean excludesQueue(JobRun run) {
    return Globs.matchQueue(excludedQueues.globs(), run.queue());
  }

  /** Whether the setting must keep its value in this job. */
  public boolean locks(TunableSetting setting, JobRun run) {
    return excludedKeys.contains(setting)
        || pins(setting, run)
        || setting.steers().filter(steered -> pins(steered, run)).isPresent();
  }

  private boolean pins(TunableSetting setting, JobRun run) {
    return names(pinnedKeys.getOrDefault(setting, Patterns.NONE), run);
  }

  public boolean allows(Permission permission, JobRun run) {
    return names(allowed.getOrDefault(permission.key(), Patterns.NONE), run);
  }

  /** Those of these permissions that it gives to every one of the runs. */
  public Set<Permission> allowed(List<Permission> permissions, List<? extends JobRun> runs) {
    return permissions.stream()
        .filter(permission -> runs.stream().allMatch(run -> allows(permission, run)))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static boolean names(Patterns patterns, JobRun run) {
    return patterns.matchJob(run.family(), run.unitKey(), run.name());
  }
}
