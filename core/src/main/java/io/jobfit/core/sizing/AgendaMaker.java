package io.jobfit.core.sizing;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Sighting;
import io.jobfit.core.advice.Subjects;
import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.observed.InputLayout;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.relative.NodeEvidence;
import io.jobfit.core.run.Attempt;
import io.jobfit.core.run.Run;
import io.jobfit.core.safety.Limits;
import io.jobfit.core.search.Stage;
import io.jobfit.core.search.Subject;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.sizing.Agenda.Step;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.text.Spelling;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.JobModel;
import io.jobfit.core.whatif.Question;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a query's jobs in the history or the timings, and lays out their steps. */
final class AgendaMaker {
  /** Of last night's jobs, so many of the heaviest are tuned. The others keep their settings. */
  private static final int MOST_TUNED = 20;

  private final Query query;
  private final History history;
  private final NodeEvidence evidence;
  private final Policy policy;
  private final List<Sizable> jobs = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private @Nullable Cluster today;

  private AgendaMaker(Query query, History history, NodeEvidence evidence, Policy policy) {
    this.query = query;
    this.history = history;
    this.evidence = evidence;
    this.policy = policy;
  }

  static Agenda make(Query query, History history, NodeEvidence evidence, Policy policy) {
    AgendaMaker maker = new AgendaMaker(query, history, evidence, policy);
    if (query.workload().isEmpty()) {
      maker.addRecent();
    } else {
      maker.addListed();
    }
    return maker.agenda();
  }

  private void addListed() {
    List<List<Integer>> ends = new ArrayList<>();
    boolean competing =
        IntStream.range(1, query.workload().size())
            .anyMatch(i -> !query.workload().get(i).after().contains(i - 1));
    for (Query.Item item : query.workload()) {
      IntFunction<List<Step>> execution = add(item, competing);
      List<Integer> waitedFor =
          item.after().stream().flatMap(earlier -> ends.get(earlier).stream()).toList();
      for (int round = 0; round < item.repeat(); round++) {
        int first = steps.size();
        for (Step step : execution.apply(first)) {
          steps.add(step.after().isEmpty() ? step.waitingFor(waitedFor) : step);
        }
        waitedFor = IntStream.range(first, steps.size()).boxed().toList();
      }
      ends.add(waitedFor);
    }
  }

  /** Adds the item's job, and returns the steps of one execution by the position of the first. */
  private IntFunction<List<Step>> add(Query.Item item, boolean competing) {
    int job = jobs.size();
    Sighting seen = find(item);
    if (seen == null) {
      jobs.add(new TimedJob(item, evidence));
      if (query.tune() || !query.values().isEmpty()) {
        notes.add(item.name() + " has only timings, so its settings stay as they were.");
      }
      return first -> List.of(new Step(job, 0, 1, item.arrivalSeconds(), 0, List.of()));
    }
    Run baseline = seen.baseline();
    Subject asItRan = subject(seen, item.where());
    boolean wholeScript =
        baseline.lineage().script() != null
            && JobNames.matcher(item.job())
                .apply(JobNames.Job.of(baseline))
                .filter(meaning -> meaning.key().equals(baseline.subject()))
                .isPresent();
    List<Run> runs =
        asItRan.stages().stream()
            .map(Stage::run)
            .filter(
                run ->
                    wholeScript
                        ? run.execution().equals(baseline.execution())
                        : run.jobId().equals(baseline.jobId()))
            .toList();
    Subject subject = withInput(asItRan, item, runs, seen);
    addModelled(item.name(), subject, runs, seen, query.tune(), competing);
    return first -> Executions.steps(job, subject, runs, first, item.arrivalSeconds());
  }

  /** Null if the job is to be told from its timings. */
  private @Nullable Sighting find(Query.Item item) {
    try {
      return item.dataset() == null ? history.find(item.job()) : null;
    } catch (BadInputException e) {
      boolean timed =
          evidence.timings().rows().stream()
              .anyMatch(row -> Spelling.nearest(item.job(), List.of(row.job())).isPresent());
      if (timed) {
        return null;
      }
      throw item.error(String.valueOf(e.getMessage()));
    }
  }

  private Subject subject(Sighting seen, String where) {
    try {
      return Subjects.of(seen.baseline(), seen.runs(), Question.AS_IT_RAN, seen.site(), policy);
    } catch (BadInputException e) {
      throw new BadInputException(where + ": " + e.getMessage(), e);
    }
  }

  private Subject withInput(Subject subject, Query.Item item, List<Run> runs, Sighting seen) {
    InputLayout input = item.input();
    if (input == null) {
      return new Subject(
          subject.stages(), Question.AS_IT_RAN.scaled(item.inputScale()), subject.whole());
    }
    double scale =
        Inputs.scale(
            input, runs.stream().flatMap(run -> Observation.of(run).stream()).toList(), item);
    notes.add(Inputs.describe(input, item, scale));
    Subject cut =
        subject.stages().size() == 1
            ? remodelled(subject, seen, model -> model.reading(input))
            : subject;
    return new Subject(cut.stages(), Question.AS_IT_RAN.scaled(scale), subject.whole());
  }

  private Subject remodelled(Subject subject, Sighting seen, UnaryOperator<JobModel> change) {
    List<Stage> stages = new ArrayList<>();
    for (Stage stage : subject.stages()) {
      Forecaster job = stage.job().remodelled(change);
      stages.add(
          new Stage(
              job, new Limits(job, seen.runs(), seen.site().evidence(), policy), stage.weight()));
    }
    return new Subject(stages, subject.question(), subject.whole());
  }

  private void addRecent() {
    List<Sighting> recent = history.recent(query.windowSeconds());
    long end =
        recent.stream()
            .flatMap(seen -> seen.runs().stream())
            .filter(run -> run.purpose() == Run.Purpose.PRODUCTION)
            .mapToLong(Run::startMs)
            .max()
            .orElse(0);
    Predicate<Run> inWindow =
        run ->
            run.purpose() == Run.Purpose.PRODUCTION
                && end - run.startMs() <= query.windowSeconds() * 1000;
    List<Run> all = recent.stream().flatMap(seen -> seen.runs().stream()).filter(inWindow).toList();
    long start =
        all.stream()
            .filter(Observation::possible)
            .mapToLong(Executions::launchMs)
            .min()
            .orElseThrow(
                () ->
                    query.error(
                        "no successful run is in sight. Give the history with --from or --store."));
    Comparator<Sighting> heaviestFirst =
        Comparator.comparingDouble(
            seen ->
                -seen.runs().stream()
                    .filter(inWindow)
                    .flatMap(run -> run.attempts().stream())
                    .filter(Attempt::timed)
                    .mapToDouble(Attempt::seconds)
                    .sum());
    for (Sighting seen : recent.stream().sorted(heaviestFirst).toList()) {
      List<Run> runs = seen.runs().stream().filter(inWindow).filter(Observation::possible).toList();
      if (!runs.isEmpty() && Observation.possible(seen.baseline())) {
        addPast(seen, runs, start);
      }
    }
    notes.add(
        "The workload is %s of %s, from %s. %s"
            .formatted(
                Quantity.count(steps.size(), "run"),
                Quantity.count(jobs.size(), "job"),
                Instant.ofEpochMilli(start).truncatedTo(java.time.temporal.ChronoUnit.SECONDS),
                all.size() == steps.size()
                    ? ""
                    : "It leaves out %d that failed or cannot be modelled."
                        .formatted(all.size() - steps.size()))
            .strip());
    if (query.tune() && jobs.size() > MOST_TUNED) {
      notes.add(
          "The %d heaviest jobs are tuned, and the others keep their settings."
              .formatted(MOST_TUNED));
    }
  }

  private void addPast(Sighting seen, List<Run> runs, long startMs) {
    // What held a job back is simulated now, so it must not count twice.
    Subject subject = remodelled(subject(seen, query.where()), seen, JobModel::unshared);
    Set<String> families =
        subject.stages().stream().map(stage -> stage.run().family()).collect(Collectors.toSet());
    int job = jobs.size();
    runs.stream()
        .filter(run -> families.contains(run.family()))
        .collect(Collectors.groupingBy(Run::execution, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(
            execution -> {
              long launch = execution.stream().mapToLong(Executions::launchMs).min().orElseThrow();
              steps.addAll(
                  Executions.steps(
                      job, subject, execution, steps.size(), (launch - startMs) / 1000.0));
            });
    addModelled(
        seen.baseline().subject(), subject, runs, seen, query.tune() && job < MOST_TUNED, true);
  }

  /**
   * Jobs that compete are tuned to leave each other room. One that runs alone is tuned for time.
   */
  private void addModelled(
      String name,
      Subject subject,
      List<Run> runs,
      Sighting seen,
      boolean tune,
      boolean competing) {
    Set<Integer> timed =
        IntStream.range(0, subject.stages().size())
            .filter(
                i ->
                    runs.stream()
                        .anyMatch(
                            run -> run.family().equals(subject.stages().get(i).run().family())))
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    Objective objective = competing ? Objective.BALANCED : Objective.TIME;
    List<Changes> listed = query.values().isEmpty() ? List.of() : Grid.combinations(query.values());
    jobs.add(
        new ModelledJob(
            name,
            subject,
            timed,
            seen.site(),
            new SettingsSpace(subject, policy, objective, tune, listed),
            evidence));
    if (!sightings.isEmpty()
        && sightings.get(0).baseline().generation() != seen.baseline().generation()) {
      throw query.error(
          "jobs from YARN and from Hadoop 1 cannot share a cluster. Size them apart.");
    }
    sightings.add(seen);
    Cluster own = subject.cluster();
    if (today == null || own.nodes() > today.nodes()) {
      today = own;
    }
    Forecaster lead = subject.lead().job();
    if (lead.baseline().clusterShare() < 1) {
      notes.add(
          "%s was held to %s of its cluster, and keeps that share."
              .formatted(name, Quantity.percent(lead.baseline().clusterShare())));
    }
  }

  private Agenda agenda() {
    Cluster cluster = today;
    boolean oneCluster =
        sightings.stream()
                .map(
                    seen ->
                        Arrays.asList(
                            seen.baseline().cluster(),
                            NodeEvidence.typeOf(seen.baseline(), seen.site())))
                .distinct()
                .count()
            == 1;
    if (cluster == null || !oneCluster || sightings.size() < jobs.size()) {
      return new Agenda(jobs, steps, null, null, List.copyOf(notes));
    }
    Sighting first = sightings.get(0);
    if (first.clusterInferred()) {
      notes.add(
          "Today's cluster is inferred from the history: %s. Give --cluster if that is wrong."
              .formatted(cluster.describe()));
    }
    String type = NodeEvidence.typeOf(first.baseline(), first.site());
    return new Agenda(
        jobs,
        steps,
        new Target(
            type == null ? null : evidence.catalogue().find(type).orElse(null), cluster.nodes()),
        type,
        List.copyOf(notes));
  }
}
