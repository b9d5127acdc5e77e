package io.jobfit.core.sizing;

import io.jobfit.contract.FamilyKey;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Baselines;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.backtest.TimeCheck;
import io.jobfit.core.engine.SizingModel;
import io.jobfit.core.engine.SizingModel.CurrentCluster;
import io.jobfit.core.grid.Grid;
import io.jobfit.core.policy.JobNames;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.sizing.WorkloadPlan.StageRun;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.text.Spelling;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a query's jobs in the history or the timings, and lays out their steps. */
final class WorkloadPlanner {
  /** Of last night's jobs, so many of the heaviest are tuned. The others keep their settings. */
  private static final int MOST_TUNED = 20;

  /**
   * So many of the heaviest are modelled from all their runs. Each of the others is modelled from
   * its latest, whose chance errors cancel among so many.
   */
  static final int MOST_IN_DEPTH = 200;

  private final Query query;
  private final JobHistoryLookup history;
  private final NodeEvidence evidence;
  private final Policy policy;
  private final List<Sizable> jobs = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final Map<Integer, List<JobNames.JobIdentity>> identities = new HashMap<>();
  private final List<StageRun> steps = new ArrayList<>();
  private final List<JobHistoryView> views = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();

  private final List<CurrentCluster> clusters = new ArrayList<>();

  WorkloadPlanner(Query query, JobHistoryLookup history, NodeEvidence evidence, Policy policy) {
    this.query = query;
    this.history = history;
    this.evidence = evidence;
    this.policy = policy;
  }

  WorkloadPlan plan() {
    if (query.workload().isEmpty()) {
      addRecent();
    } else {
      addListed();
    }
    return assemble();
  }

  private void addListed() {
    List<List<Integer>> ends = new ArrayList<>();
    boolean competing =
        IntStream.range(1, query.workload().size())
            .anyMatch(i -> !query.workload().get(i).after().contains(i - 1));
    for (Query.WorkloadItem item : query.workload()) {
      IntFunction<List<StageRun>> execution = add(item, competing);
      List<Integer> waitedFor =
          item.after().stream().flatMap(earlier -> ends.get(earlier).stream()).toList();
      for (int round = 0; round < item.repeat(); round++) {
        int first = steps.size();
        for (StageRun step : execution.apply(first)) {
          steps.add(step.after().isEmpty() ? step.waitingFor(waitedFor) : step);
        }
        waitedFor = IntStream.range(first, steps.size()).boxed().toList();
      }
      ends.add(waitedFor);
    }
  }

  /** Adds the item's job, and returns the steps of one execution by the position of the first. */
  private IntFunction<List<StageRun>> add(Query.WorkloadItem item, boolean competing) {
    int job = jobs.size();
    JobHistoryView view = find(item);
    if (view == null) {
      names.add(item.name());
      jobs.add(new TimedJob(item, evidence));
      if (query.tune() || !query.values().isEmpty()) {
        notes.add(item.name() + " has only timings, so its settings stay as they were.");
      }
      return first -> List.of(new StageRun(job, 0, 1, item.arrivalSeconds(), 0, List.of()));
    }
    JobRun baseline = view.baseline();
    SizingModel<JobRun> asItRan = modelOf(view, item.where());
    boolean wholeScript =
        !baseline.unitKey().equals(baseline.family())
            && JobNames.matcher(item.job())
                .apply(JobNames.JobIdentity.of(baseline))
                .filter(meaning -> meaning.key().equals(baseline.unitKey()))
                .isPresent();
    List<JobRun> runs =
        asItRan.stages().stream()
            .filter(
                run ->
                    wholeScript
                        ? run.execution().equals(baseline.execution())
                        : run.jobId().equals(baseline.jobId()))
            .toList();
    SizingModel<JobRun> model = withInput(asItRan, item, runs);
    addModelled(item.name(), model, runs, view, query.tune(), competing);
    return first -> ExecutionSteps.steps(job, model, runs, first, item.arrivalSeconds());
  }

  /** Null if the job is to be estimated from its timings. */
  private @Nullable JobHistoryView find(Query.WorkloadItem item) {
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

  private SizingModel<JobRun> modelOf(JobHistoryView view, String where) {
    try {
      return view.modeler().forSizing(view.baseline(), view.runs(), policy);
    } catch (BadInputException e) {
      throw new BadInputException(where + ": " + e.getMessage(), e);
    }
  }

  private SizingModel<JobRun> withInput(
      SizingModel<JobRun> model, Query.WorkloadItem item, List<JobRun> runs) {
    InputLayout input = item.input();
    if (input == null) {
      return model.scaled(item.inputScale());
    }
    double scale =
        model
            .inputRatioTo(input, runs)
            .orElseThrow(
                () ->
                    item.error(
                        "the history of %s does not show what it read. Give input_scale."
                            .formatted(item.job())));
    notes.add(describe(input, item, scale));
    return model.reading(input).scaled(scale);
  }

  private static String describe(InputLayout input, Query.WorkloadItem item, double scale) {
    return String.format(
        Locale.ROOT,
        "The input of %s is %s in %s, %s of it compressed and %s unsplittable. It counts as %.3g"
            + " times the last run's.",
        item.name(),
        Quantity.bytes((double) input.bytes()),
        Quantity.count(input.files(), "file"),
        Quantity.percent(input.compressedBytes() / (double) input.bytes()),
        Quantity.count(input.unsplittable(), "file"),
        scale);
  }

  private void addRecent() {
    List<JobHistoryView> recent = history.recent(query.windowSeconds());
    long end =
        recent.stream()
            .flatMap(view -> view.runs().stream())
            .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
            .mapToLong(JobRun::startMs)
            .max()
            .orElse(0);
    Predicate<JobRun> inWindow =
        run ->
            run.purpose() == RunPurpose.PRODUCTION
                && end - run.startMs() <= query.windowSeconds() * 1000;
    List<JobRun> all =
        recent.stream().flatMap(view -> view.runs().stream()).filter(inWindow).toList();
    long start =
        all.stream()
            .filter(JobRun::canBeModelled)
            .mapToLong(ExecutionSteps::launchMs)
            .min()
            .orElseThrow(
                () ->
                    query.error(
                        "no successful run was found. Give the history with --from or --store."));
    IdentityHashMap<JobHistoryView, Double> weights = new IdentityHashMap<>();
    recent.forEach(
        view ->
            weights.put(
                view,
                view.runs().stream().filter(inWindow).mapToDouble(JobRun::taskSeconds).sum()));
    for (JobHistoryView view :
        recent.stream()
            .sorted(Comparator.comparingDouble(one -> -weights.getOrDefault(one, 0.0)))
            .toList()) {
      List<JobRun> runs =
          view.runs().stream().filter(inWindow).filter(JobRun::canBeModelled).toList();
      if (!runs.isEmpty()) {
        JobHistoryView evidence =
            jobs.size() < MOST_IN_DEPTH
                ? history.withEarlierRuns(view)
                : view.only(latestOfEach(runs));
        if (evidence.baseline().canBeModelled()) {
          addPast(evidence, runs, start);
        }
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
    if (query.windowScale() != 1) {
      notes.add(
          "Each run has %s times the input that it had."
              .formatted(Quantity.plain(query.windowScale())));
    }
    if (jobs.size() > MOST_IN_DEPTH) {
      notes.add(
          "The %d heaviest jobs are listed. Each of the others is modelled from its latest run."
              .formatted(MOST_IN_DEPTH));
    }
    if (query.tune() && jobs.size() > MOST_TUNED) {
      notes.add(
          "The %d heaviest jobs are tuned, and the others keep their settings."
              .formatted(MOST_TUNED));
    }
  }

  private static List<JobRun> latestOfEach(List<JobRun> runs) {
    return runs.stream()
        .collect(Collectors.groupingBy(JobRun::family, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Baselines::ofFamily)
        .toList();
  }

  private void addPast(JobHistoryView view, List<JobRun> runs, long startMs) {
    // Competition for the cluster is simulated now, so it must not count twice.
    SizingModel<JobRun> model = modelOf(view, query.where()).unshared().scaled(query.windowScale());
    Set<String> families = model.stages().stream().map(JobRun::family).collect(Collectors.toSet());
    int job = jobs.size();
    runs.stream()
        .filter(run -> families.contains(run.family()))
        .collect(Collectors.groupingBy(JobRun::execution, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(
            execution -> {
              long launch =
                  execution.stream().mapToLong(ExecutionSteps::launchMs).min().orElseThrow();
              steps.addAll(
                  ExecutionSteps.steps(
                      job, model, execution, steps.size(), (launch - startMs) / 1000.0));
            });
    addModelled(
        view.baseline().unitKey(), model, runs, view, query.tune() && job < MOST_TUNED, true);
  }

  /** Competing jobs are tuned for time and memory. One that runs alone is tuned for time. */
  private void addModelled(
      String name,
      SizingModel<JobRun> model,
      List<JobRun> runs,
      JobHistoryView view,
      boolean tune,
      boolean competing) {
    Set<Integer> timed =
        IntStream.range(0, model.stages().size())
            .filter(
                i ->
                    runs.stream()
                        .anyMatch(run -> run.family().equals(model.stages().get(i).family())))
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    List<Grid.Axis> listed =
        query.values().stream()
            .filter(axis -> !view.engine().settings().setBy(axis.key()).isEmpty())
            .toList();
    Objective objective = competing ? Objective.BALANCED : Objective.TIME;
    TimeCheck check = tune ? view.timeCheck(model.stages()) : TimeCheck.NONE;
    if (check.failure() != null) {
      notes.add(
          "Only the memory of %s is tuned, since its back-test is poor: %s."
              .formatted(name, check.failure()));
    }
    identities.put(jobs.size(), runs.stream().map(JobNames.JobIdentity::of).toList());
    names.add(name);
    jobs.add(
        model.sizable(
            name,
            timed,
            new SettingsSpace.TuningOptions(
                policy,
                objective,
                tune,
                check,
                listed.isEmpty() ? List.of() : Grid.combinations(listed)),
            evidence));
    CurrentCluster own = model.cluster();
    if (!clusters.isEmpty() && !clusters.get(0).scheduler().equals(own.scheduler())) {
      throw query.error(
          "jobs from %s and from %s cannot share a cluster. Size them apart."
              .formatted(clusters.get(0).scheduler(), own.scheduler()));
    }
    views.add(view);
    clusters.add(own);
    if (own.share() < 1) {
      notes.add(
          "%s could use only %s of its cluster, and is assumed to get the same share."
              .formatted(name, Quantity.percent(own.share())));
    }
  }

  /** By the job's position. A name in the workload comes before any other meaning. */
  private Map<Integer, Double> deadlines() {
    Map<Integer, Double> deadlines = new HashMap<>();
    List<JobNames.JobIdentity> all = identities.values().stream().flatMap(List::stream).toList();
    for (Query.Deadline deadline : query.jobLimits().deadlines()) {
      Set<String> units =
          JobNames.among(deadline.job(), all).stream()
              .map(JobNames.NameMatch::unitKey)
              .collect(Collectors.toSet());
      int[] meant =
          IntStream.range(0, jobs.size())
              .filter(
                  job ->
                      names.contains(deadline.job())
                          ? names.get(job).equals(deadline.job())
                          : identities.getOrDefault(job, List.of()).stream()
                              .anyMatch(run -> units.contains(run.unitKey())))
              .toArray();
      if (meant.length == 0) {
        throw new BadInputException(
            "%s: the workload has no job \"%s\". %s"
                .formatted(
                    deadline.where(),
                    deadline.job(),
                    Spelling.hint(
                        deadline.job(),
                        names.stream()
                            .map(FamilyKey::withoutHash)
                            .distinct()
                            .limit(MOST_TUNED)
                            .toList())));
      }
      IntStream.of(meant).forEach(job -> deadlines.merge(job, deadline.seconds(), Math::min));
    }
    return deadlines;
  }

  private WorkloadPlan assemble() {
    boolean oneCluster =
        views.stream().map(view -> view.baseline().cluster()).distinct().count() == 1
            && clusters.stream().map(CurrentCluster::nodeType).distinct().count() == 1;
    if (!oneCluster || views.size() < jobs.size()) {
      return new WorkloadPlan(jobs, names, deadlines(), steps, null, null, List.copyOf(notes));
    }
    CurrentCluster cluster =
        Collections.max(clusters, Comparator.comparingInt(CurrentCluster::nodes));
    if (views.get(0).context().isInferred()) {
      notes.add(
          "Today's cluster is inferred from the history: %s. Give --cluster if that is wrong."
              .formatted(cluster.description()));
    }
    String type = cluster.nodeType();
    return new WorkloadPlan(
        jobs,
        names,
        deadlines(),
        steps,
        new ClusterShape(
            type == null ? null : evidence.catalogue().find(type).orElse(null), cluster.nodes()),
        type,
        List.copyOf(notes));
  }
}
