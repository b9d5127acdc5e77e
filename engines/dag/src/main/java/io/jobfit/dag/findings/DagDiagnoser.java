package io.jobfit.dag.findings;

import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.findings.Regressions;
import io.jobfit.core.findings.TimelineBar;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.model.DagModel;
import io.jobfit.dag.model.DagSettings;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.model.TaskTime;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagRun;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.TaskTotals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Examines one family's latest runs. */
public final class DagDiagnoser {
  private static final int MOST_STAGES_PER_FAULT = 3;
  private static final int MOST_BARS = 40;

  private DagDiagnoser() {}

  /**
   * Of one run's stages and executors, and of the failures and times of the family's latest runs.
   *
   * @param settings those of the examined run
   * @param latest oldest first
   */
  public static Diagnosis of(
      DagRun run,
      DagSettings settings,
      List<? extends DagRun> latest,
      Remedies remedies,
      double runsPerDay) {
    Occupancy occupancy = new Occupancy(run.dag());
    List<Finding> findings = new ArrayList<>(new LossFindings(latest, remedies).all());
    symptoms(run, settings, latest, occupancy)
        .forEach(symptom -> findings.add(symptom.toFinding(occupancy, remedies)));
    regression(run, latest).ifPresent(findings::add);
    return new Diagnosis(
        run.cluster(),
        run.unitKey(),
        run.family(),
        null,
        run.name(),
        run.user(),
        run.queue(),
        run.jobId(),
        runsPerDay,
        findings,
        phases(run.dag(), occupancy),
        timeline(run.dag()));
  }

  private static List<Symptom> symptoms(
      DagRun run, DagSettings settings, List<? extends DagRun> latest, Occupancy occupancy) {
    Dag dag = run.dag();
    IdentityHashMap<Stage, TaskTime> modelled = new IdentityHashMap<>();
    if (run.canBeBaseline()) {
      DagModel.fit(new ObservedRun(dag, settings), List.of())
          .predict(settings, 1)
          .stages()
          .forEach(stage -> modelled.put(stage.stage(), stage.meanTask()));
    }
    TaskComparison tasks = new TaskComparison(dag, occupancy);
    List<Symptom> found =
        new ArrayList<>(
            worst(
                dag.stages().stream()
                    .flatMap(
                        stage ->
                            Stream.concat(
                                tasks.skew(stage).stream(),
                                new StageSymptoms(stage, occupancy, modelled.get(stage)).all())),
                occupancy));
    tasks.slowNodes().ifPresent(found::add);
    double explained =
        found.stream()
            .filter(
                one ->
                    EnumSet.of(Fault.DATA_SKEW, Fault.TIME_SKEW, Fault.TOO_FEW_PARTITIONS)
                        .contains(one.fault()))
            .mapToDouble(Symptom::slotSeconds)
            .sum();
    ExecutorSymptoms executors = new ExecutorSymptoms(dag, occupancy);
    // With stages left out, their time would seem idle.
    if (run.hasAllStages() && !dag.stages().isEmpty()) {
      executors.idleExecutors(explained).ifPresent(found::add);
      executors.driverBound().ifPresent(found::add);
    }
    if (run.hasConf()) {
      executors.cacheOverflow(settings.executor()).ifPresent(found::add);
    }
    boolean wantsMemory =
        latest.stream().anyMatch(other -> other.suffered(Failure.MEMORY))
            || dag.stages().stream().anyMatch(stage -> stage.succeeded().memorySpillBytes() > 0)
            || found.stream()
                .anyMatch(
                    one ->
                        one.fault() == Fault.GARBAGE_COLLECTION
                            || one.fault() == Fault.CACHE_OVERFLOW);
    if (run.canBeBaseline() && !wantsMemory) {
      executors.idleMemory(settings.executor()).ifPresent(found::add);
    }
    return found;
  }

  /** The rounds of a loop are added up, and told as their worst. */
  private static List<Symptom> worst(Stream<Symptom> ofStages, Occupancy occupancy) {
    Comparator<Symptom> byCost = Comparator.comparingDouble(DagDiagnoser::seconds);
    Map<Fault, Integer> told = new EnumMap<>(Fault.class);
    return ofStages
        .collect(
            Collectors.groupingBy(
                one -> one.fault() + Objects.requireNonNull(one.stage()).key(),
                TreeMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(
            rounds -> {
              Symptom worst = Collections.max(rounds, byCost);
              return new Symptom(
                  worst.fault(),
                  worst.stage(),
                  rounds.stream()
                      .flatMap(one -> Stream.ofNullable(one.seconds()))
                      .reduce(Double::sum)
                      .orElse(null),
                  rounds.stream().mapToDouble(Symptom::slotSeconds).sum(),
                  worst.detail()
                      + (rounds.size() == 1
                          ? ""
                          : " The cost is that of %d such stages.".formatted(rounds.size())));
            })
        .filter(one -> one.seconds() == null || occupancy.matters(seconds(one)))
        .sorted(byCost.reversed())
        .filter(one -> told.merge(one.fault(), 1, Integer::sum) <= MOST_STAGES_PER_FAULT)
        .toList();
  }

  private static double seconds(Symptom symptom) {
    return Objects.requireNonNullElse(symptom.seconds(), 0.0);
  }

  /**
   * An empty day is no yardstick, and a run that lost executors or had a slow node has a finding of
   * its own.
   */
  private static Optional<Finding> regression(DagRun examined, List<? extends DagRun> latest) {
    List<DagRun> comparable =
        latest.stream()
            .<DagRun>map(run -> run)
            .filter(
                run ->
                    run.isBatch()
                        && run.canBeBaseline()
                        && (run.inputRecords() == 0) == (examined.inputRecords() == 0))
            .filter(
                run ->
                    run.dag().executors().stream()
                        .allMatch(executor -> executor.loss() == Failure.NONE))
            .filter(
                run ->
                    new TaskComparison(run.dag(), new Occupancy(run.dag())).slowNodes().isEmpty())
            .toList();
    return Regressions.of(comparable, new DagRunDifferences());
  }

  private static List<PhaseTime> phases(Dag dag, Occupancy occupancy) {
    Map<String, Double> job = new LinkedHashMap<>();
    job.put("starting", occupancy.startupSeconds());
    job.put("stages", occupancy.stageSeconds());
    job.put("driver alone", occupancy.driverSeconds());
    TaskTotals all = dag.succeeded();
    double each = 1000.0 * Math.max(1, all.count());
    Map<String, Double> task = new LinkedHashMap<>();
    task.put("deserializing", all.deserializeMs() / each);
    task.put("running", (all.runMs() - all.gcMs() - all.fetchWaitMs()) / each);
    task.put("garbage collection", all.gcMs() / each);
    task.put("waiting for shuffle", all.fetchWaitMs() / each);
    task.put(
        "scheduling and result", (all.durationMs() - all.runMs() - all.deserializeMs()) / each);
    return Stream.concat(parts("job", job), parts("task", task)).toList();
  }

  private static Stream<PhaseTime> parts(String whole, Map<String, Double> seconds) {
    seconds.values().removeIf(part -> part <= 0);
    double sum = seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    return seconds.entrySet().stream()
        .map(part -> new PhaseTime(whole, part.getKey(), part.getValue(), part.getValue() / sum));
  }

  /** A bar for each of the longest stages. */
  private static List<TimelineBar> timeline(Dag dag) {
    return dag.stages().stream()
        .sorted(Comparator.comparingLong(stage -> stage.submitMs() - stage.finishMs()))
        .limit(MOST_BARS)
        .sorted(Comparator.comparingLong(Stage::submitMs))
        .map(
            stage ->
                new TimelineBar(
                    false,
                    "stage",
                    stage.id(),
                    stage.submitMs() / 1000.0,
                    stage.finishMs() / 1000.0))
        .toList();
  }
}
