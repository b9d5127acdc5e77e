package io.jobfit.mapreduce.sitewide;

import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.MemoryLimits;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskJvmOptions;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.tuning.StageModel;
import io.jobfit.mapreduce.tuning.TuningUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Why one side of a family or script could not run with new site values. */
final class SiteDefaultChecks {
  private final TuningUnit unit;
  private final Run latest;
  private final SiteFile file;
  private final TaskType side;
  private final Settings site;
  private final double mostSeconds;

  /** Candidates that differ only in what a tuning unit sets itself are predicted once. */
  private final Map<List<Settings>, Double> seconds = new HashMap<>();

  SiteDefaultChecks(TuningUnit unit, Run latest, SiteFile file, TaskType side) {
    this.unit = unit;
    this.latest = latest;
    this.file = file;
    this.side = side;
    this.site = file.settings();
    // Each side may use up half of the noise, so that both changes together stay within it.
    double noise = unit.longestStage().job().repeatSigma();
    this.mostSeconds =
        Math.exp(noise / 2)
            * seconds(unit.stages().stream().map(stage -> stage.job().settings()).toList());
  }

  Optional<String> against(Changes candidate) {
    if (!unit.allStagesKnown()) {
      return Optional.of("A stage of it has never been seen to succeed.");
    }
    for (Setting setting : candidate.settings()) {
      if (reaches(latest, setting)
          && unit.stages().stream().noneMatch(stage -> reaches(stage.run(), setting))) {
        return Optional.of("It has not succeeded since it began to inherit these values.");
      }
    }
    List<Settings> after = new ArrayList<>();
    List<Settings> sameContainers = new ArrayList<>();
    for (StageModel stage : unit.stages()) {
      Settings before = stage.job().settings();
      Settings settings = inherited(stage, candidate);
      Optional<String> objection = against(stage, candidate, settings);
      if (objection.isPresent()) {
        return objection;
      }
      after.add(settings);
      sameContainers.add(
          settings
              .with(side.heap(), settings.heapMb(side))
              .with(side.container(), before.containerMb(side)));
    }
    // On a busy cluster, smaller containers bring no more of them to make up for slower tasks.
    return seconds(sameContainers) > mostSeconds || seconds(after) > mostSeconds
        ? Optional.of("It would get slower.")
        : Optional.empty();
  }

  private Optional<String> against(StageModel stage, Changes candidate, Settings settings) {
    MemoryLimits memory = stage.limits().memory(side).orElse(null);
    if (memory == null) {
      return Optional.empty();
    }
    JobConf conf = Observation.confOf(stage.run());
    if (stage.run().uber() || conf.flag(false, "mapreduce.job.ubertask.enable")) {
      return Optional.of("It may run inside its application master, which these values decide.");
    }
    if (!memory.use().measured()) {
      return Optional.of("Its history has no memory counters.");
    }
    if (candidate.has(side.heap())
        && Inheritance.reaches(conf, side.heap())
        && !TaskJvmOptions.of(conf, side.heap())
            .withoutHeap()
            .equals(file.options(side).withoutHeap())) {
      return Optional.of("The site's JVM options would replace its own.");
    }
    if (site.get(side.container()) <= 0
        && settings.containerMb(side) > stage.job().settings().containerMb(side)) {
      return Optional.of("Its container follows its own heap now, and would grow.");
    }
    return stage.limits().check(settings, 1, unit.cluster(), Set.of());
  }

  /** A stage that last ran under an older site file gets today's values too. */
  private Settings inherited(StageModel stage, Changes candidate) {
    Settings settings = stage.job().settings();
    if (stage.limits().memory(side).isEmpty()) {
      return settings;
    }
    for (Setting setting : Inheritance.settings(side)) {
      if (candidate.has(setting) && reaches(stage.run(), setting)) {
        settings = settings.with(setting, candidate.get(setting));
      } else if (Inheritance.inherits(Observation.confOf(stage.run()), setting)) {
        settings = settings.with(setting, site.get(setting));
      }
    }
    return settings;
  }

  private static boolean reaches(Run run, Setting setting) {
    return Inheritance.reaches(Observation.confOf(run), setting);
  }

  private double seconds(List<Settings> ofStages) {
    return seconds.computeIfAbsent(ofStages, this::predict);
  }

  private double predict(List<Settings> ofStages) {
    double sum = 0;
    for (int i = 0; i < ofStages.size(); i++) {
      StageModel stage = unit.stages().get(i);
      sum += stage.weight() * stage.job().predict(ofStages.get(i), 1, unit.cluster()).seconds();
    }
    return sum;
  }
}
