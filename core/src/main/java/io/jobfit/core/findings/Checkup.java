package io.jobfit.core.findings;

import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.observed.ContainerMemory;
import io.jobfit.core.observed.HostSpeeds;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.settings.Side;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.Breakdown;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.JobModel;
import io.jobfit.core.whatif.Prediction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one family's latest runs show.
 *
 * @param subject the script's key, or the family's if it is no stage of a script
 * @param jobId its latest typical successful run, or its latest if none has succeeded
 * @param runsPerDay as {@link Activity#expectedPerDay}; NaN if that is not known
 * @param phases where that run's time went
 * @param timeline that run's tasks, and those that the advice would give
 */
public record Checkup(
    String cluster,
    String subject,
    String family,
    @Nullable String stage,
    String jobName,
    String user,
    String queue,
    String jobId,
    double runsPerDay,
    List<Finding> findings,
    List<Breakdown.Part> phases,
    List<Bar> timeline)
    implements Serializable {
  private static final int LATEST_RUNS = 20;

  public Checkup {
    findings = List.copyOf(findings);
    phases = List.copyOf(phases);
    timeline = List.copyOf(timeline);
  }

  /** One for each family among the runs of a subject. */
  public static List<Checkup> ofAll(
      List<Run> runs, @Nullable Recommendation advice, Site site, Policy policy) {
    return runs.stream()
        .sorted(Run.OLDEST_FIRST)
        .collect(Collectors.groupingBy(Run::family, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            family ->
                of(
                    Baselines.ofFamily(family),
                    family.get(family.size() - 1),
                    runs,
                    advice,
                    site,
                    policy))
        .toList();
  }

  /** Of the baseline's tasks, and of its family as it stood when the newest run had ended. */
  public static Checkup of(
      Run baseline,
      Run newest,
      List<Run> runs,
      @Nullable Recommendation advice,
      Site site,
      Policy policy) {
    List<Run> family =
        runs.stream()
            .filter(
                run ->
                    run.family().equals(newest.family())
                        && Run.OLDEST_FIRST.compare(run, newest) <= 0)
            .sorted(Run.OLDEST_FIRST)
            .toList();
    List<Run> latest = family.subList(Math.max(0, family.size() - LATEST_RUNS), family.size());
    List<Observation> successes =
        latest.stream().flatMap(run -> Observation.of(run).stream()).toList();
    List<Finding> findings = new ArrayList<>(Failures.of(latest));
    List<Breakdown.Part> phases = List.of();
    List<Bar> timeline = new ArrayList<>();
    Run run = newest;
    Optional<Run> examined =
        Observation.possible(baseline)
            ? Optional.of(baseline)
            : latest.stream().filter(Observation::possible).reduce((first, second) -> second);
    if (examined.isPresent()) {
      run = examined.get();
      Forecaster job = new Forecaster(run, List.of(run), site);
      JobModel model = job.baseline();
      if (!run.isLauncher()) {
        findings.addAll(ofTasks(job, new Limits(job, runs, site.evidence(), policy), site));
        List<Observation> comparable =
            successes.stream().filter(seen -> isComparable(seen, model.seen(), site)).toList();
        if (!comparable.isEmpty()) {
          Regressions.of(comparable).ifPresent(findings::add);
        }
      }
      phases = Breakdown.of(model);
      timeline.addAll(Bar.seen(model.seen()));
      if (advice != null && !advice.changes().isEmpty()) {
        timeline.addAll(withAdvice(advice, job));
      }
    }
    return new Checkup(
        run.cluster(),
        run.subject(),
        run.family(),
        run.lineage().stage(),
        run.name(),
        run.user(),
        run.queue(),
        run.jobId(),
        advice == null ? Double.NaN : advice.activity().expectedPerDay(),
        findings,
        phases,
        timeline);
  }

  private static List<Finding> ofTasks(Forecaster job, Limits limits, Site site) {
    JobModel model = job.baseline();
    Prediction replay = model.predict(model.asItRan());
    List<HostSpeeds.Host> slow = HostSpeeds.slow(model.seen(), site.evidence());
    Set<String> slowHosts = slow.stream().map(HostSpeeds.Host::name).collect(Collectors.toSet());
    List<Finding> findings = new ArrayList<>();
    if (!slow.isEmpty()) {
      findings.add(slowNodes(model.seen(), slow));
    }
    for (Side side : Side.values()) {
      findings.addAll(new TaskFaults(model, replay, side, limits, slowHosts).all());
    }
    return findings;
  }

  private static Finding slowNodes(Observation seen, List<HostSpeeds.Host> slow) {
    HostSpeeds.Host slowest =
        Collections.max(slow, Comparator.comparingDouble(HostSpeeds.Host::seconds));
    double lost =
        slow.stream()
            .mapToDouble(host -> host.tasks() * (host.seconds() - host.usualSeconds()))
            .sum();
    return new Finding(
        Finding.Kind.SLOW_NODE,
        Side.MAP,
        Finding.Mend.CLUSTER,
        slowest.seconds() - slowest.usualSeconds(),
        lost * ContainerMemory.containerGb(seen.run(), Side.MAP),
        "Maps take up to %s on %s, and %s with as much data on a healthy node."
            .formatted(
                Quantity.seconds(slowest.seconds()),
                slow.stream().map(HostSpeeds.Host::name).collect(Collectors.joining(", ")),
                Quantity.seconds(slowest.usualSeconds())),
        "Check their disks, their network and what else runs there, or take them out of the"
            + " cluster.");
  }

  /** An empty day is no yardstick, and a run that the cluster slowed has a finding of its own. */
  private static boolean isComparable(Observation seen, Observation examined, Site site) {
    return (seen.inputRecords() == 0) == (examined.inputRecords() == 0)
        && !seen.run().suffered(Failure.PREEMPTED)
        && HostSpeeds.slow(seen, site.evidence()).isEmpty();
  }

  private static List<Bar> withAdvice(Recommendation advice, Forecaster job) {
    Run run = job.baseline().seen().run();
    return advice.stages().stream()
        .filter(stage -> stage.family().equals(run.family()))
        .findFirst()
        .map(stage -> Bar.predicted(job, advice.asChanges(), stage.effect().after().seconds()))
        .orElse(List.of());
  }
}
