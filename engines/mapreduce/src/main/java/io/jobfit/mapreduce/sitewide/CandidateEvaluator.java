package io.jobfit.mapreduce.sitewide;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.core.sitewide.CandidateImpact;
import io.jobfit.core.sitewide.CandidateImpact.CandidateResult;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.sitewide.SiteException.SettingValue;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.tuning.StageModel;
import io.jobfit.mapreduce.tuning.TuningUnit;
import io.jobfit.mapreduce.tuning.TuningUnits;
import io.jobfit.mapreduce.whatif.Question;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Evaluates each of a cluster's candidate site defaults for one family or script. */
public final class CandidateEvaluator {
  private final List<Run> runs;
  private final InheritedContainerTime time;
  private final SiteFile file;
  private final Run latest;

  /**
   * Prepares to judge.
   *
   * @param runs the evidence on one tuning unit
   * @param time of the runs that count toward a day's saving
   */
  public CandidateEvaluator(List<Run> runs, InheritedContainerTime time, SiteFile file) {
    this.runs = runs;
    this.time = time;
    this.file = file;
    this.latest =
        Collections.max(
            runs,
            Comparator.comparing((Run run) -> run.conf() != null).thenComparing(Run.OLDEST_FIRST));
  }

  /** One for each side that has candidates and that the tuning unit uses. */
  public List<CandidateImpact> judged(ClusterContext context, Policy policy) {
    if (sides().isEmpty()) {
      return List.of();
    }
    Run baseline = Baselines.ofScript(runs);
    if (runs.stream().anyMatch(policy::excludesFamily) || policy.excludesQueue(baseline)) {
      return exempt("The policy excludes it.");
    }
    if (baseline.isLauncher()) {
      return exempt("It launches other programs, whose memory its history does not show.");
    }
    if (baseline.conf() == null) {
      return exempt(
          "Its configuration is unknown. Set only those values that it does not set already.");
    }
    if (!Observation.possible(baseline)) {
      return exempt("It has no successful run to check the new values against.");
    }
    TuningUnit unit = TuningUnits.of(baseline, runs, Question.AS_IT_RAN, context, policy);
    if (!(unit.cluster().capacity() instanceof Containers yarn)) {
      return exempt("It has not succeeded on YARN.");
    }
    // The run that proved the values safe comes first.
    List<Run> present =
        Stream.concat(unit.stages().stream().map(StageModel::run), Stream.of(latest)).toList();
    return sides().stream()
        .map(
            side ->
                impact(
                    side,
                    present,
                    yarn::granted,
                    new SiteDefaultChecks(unit, latest, file, side)::against))
        .toList();
  }

  /** The impacts on a tuning unit that cannot be judged: an exception to all that reaches it. */
  public List<CandidateImpact> exempt(String why) {
    return sides().stream()
        .map(side -> impact(side, List.of(latest), mb -> mb, candidate -> Optional.of(why)))
        .toList();
  }

  private List<TaskType> sides() {
    boolean mapOnly =
        latest.lineage().script() == null
            && runs.stream().allMatch(run -> run.reduces() == 0)
            && runs.stream().anyMatch(run -> run.maps() > 0);
    return Arrays.stream(TaskType.values())
        .filter(
            side -> latest.generation() == Generation.YARN && (side == TaskType.MAP || !mapOnly))
        .filter(side -> !SiteDefaultCandidates.of(file, side).isEmpty())
        .toList();
  }

  private CandidateImpact impact(
      TaskType side,
      List<Run> present,
      IntUnaryOperator granted,
      Function<Changes, Optional<String>> objection) {
    List<Setting> reached = new ArrayList<>();
    List<SettingValue> lines = new ArrayList<>();
    for (Setting setting : Inheritance.settings(side)) {
      Optional<Run> inheriting =
          present.stream()
              .filter(run -> Inheritance.reaches(Observation.confOf(run), setting))
              .findFirst();
      if (inheriting.isPresent()) {
        reached.add(setting);
        line(inheriting.get(), side, setting).ifPresent(lines::add);
      }
    }
    // A run from before the site's container was last lowered counts at today's size.
    int today = reached.contains(side.container()) ? (int) file.settings().containerMb(side) : 0;
    IntUnaryOperator usedMb = mb -> today == 0 ? 0 : granted.applyAsInt(Math.min(mb, today));
    List<CandidateResult> candidates = new ArrayList<>();
    for (Changes candidate : SiteDefaultCandidates.of(file, side)) {
      if (reached.stream().noneMatch(candidate::has)) {
        candidates.add(new CandidateResult(false, 0, null));
        continue;
      }
      int after = granted.applyAsInt((int) candidate.get(side.container()));
      long saved = time.mbSeconds(side, mb -> Math.max(0, usedMb.applyAsInt(mb) - after));
      candidates.add(
          objection
              .apply(candidate)
              .map(why -> new CandidateResult(true, 0, why))
              .orElseGet(() -> new CandidateResult(true, saved, null)));
    }
    Run named = present.get(0);
    return new CandidateImpact(
        new SiteException(
            named.cluster(),
            named.executionEngine(),
            side.label(),
            named.unitKey(),
            named.name(),
            named.user(),
            named.submitter(),
            "",
            lines),
        time.mbSeconds(side, usedMb),
        candidates);
  }

  /** What keeps a value as the run had it. A heap that Hadoop derives follows its container. */
  private Optional<SettingValue> line(Run run, TaskType side, Setting setting) {
    JobConf conf = run.conf();
    Settings had = conf == null ? file.settings() : Settings.of(conf, Generation.YARN);
    // Oozie hands a plain key on to the job that it launches.
    String key =
        (run.name().startsWith("oozie:") && run.isLauncher() ? "oozie.launcher." : "")
            + file.key(setting);
    if (setting != side.heap()) {
      double value = setting == side.container() ? had.containerMb(side) : had.get(setting);
      return Optional.of(new SettingValue(key, Changes.text(setting, value)));
    }
    JvmOptions options = conf == null ? file.options(side) : TaskJvmOptions.of(conf, setting);
    if (!options.rewritable()) {
      // Flags that were not stored can only be referred to. If they are the site's, its heap stays.
      boolean shared =
          conf != null
              && TaskJvmOptions.SHARED_KEY.equals(Changes.keyIn(conf, setting, Generation.YARN));
      if (shared || !file.options(side).rewritable()) {
        return Optional.of(new SettingValue(key, "${" + TaskJvmOptions.SHARED_KEY + "}"))
            .filter(line -> shared);
      }
      options = file.options(side).withMaxHeapMb((long) had.heapMb(side));
    }
    if (options.maxHeapMb() > 0) {
      return Optional.of(new SettingValue(key, options.text()));
    }
    return file.options(side).maxHeapMb() > 0
        ? Optional.of(new SettingValue(key, options.withMaxHeapMb((long) had.heapMb(side)).text()))
        : Optional.empty();
  }
}
