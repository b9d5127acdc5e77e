package io.jobfit.spark.events;

import io.jobfit.contract.Hashes;
import io.jobfit.core.run.Failure;
import io.jobfit.spark.run.Trait;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An application's jobs and queries. They give each stage its key, and the application its shape
 * and its outcome.
 */
final class JobsAndQueries {
  /** A job or a query that is running. */
  private static final class Work {
    final long order;
    final String shape;
    final List<Integer> stageIds;
    final Map<String, Integer> stagesAlike = new HashMap<>();

    Work(long order, String shape, List<Integer> stageIds) {
      this.order = order;
      this.shape = shape;
      this.stageIds = stageIds;
    }
  }

  private final Map<Integer, Work> jobs = new LinkedHashMap<>();
  private final Map<String, Work> queries = new HashMap<>();
  private final Map<Integer, Integer> jobOfStage = new HashMap<>();
  private @Nullable String queryShape;
  private @Nullable String jobShape;
  private long started;
  private long lastToSucceed;
  private long lastCutOff;
  private long failedAfter;
  private Failure failure = Failure.NONE;

  boolean needsStagesOfJob() {
    return jobShape == null;
  }

  void started(EventFields event) {
    int id = event.count("Job ID");
    Work job = new Work(++started, "", event.ids("Stage IDs"));
    jobs.put(id, job);
    job.stageIds.forEach(stage -> jobOfStage.putIfAbsent(stage, id));
    if (jobShape == null) {
      jobShape = shapeOf(event.objects("Stage Infos").stream().map(StageOutline::of).toList());
    }
  }

  /** Null for a job that only builds a broadcast or lists files. */
  private static @Nullable String shapeOf(List<StageOutline> stages) {
    StageOutline last =
        stages.stream()
            .max(Comparator.comparingLong(stage -> stage.info().number("Stage ID")))
            .orElse(null);
    if (last == null || last.isBroadcast() || last.onlyListsFiles()) {
      return null;
    }
    Set<String> operators = new TreeSet<>();
    stages.forEach(stage -> operators.addAll(stage.steadyOperators()));
    long joins =
        stages.stream()
            .flatMap(stage -> stage.operators().stream())
            .filter(name -> name.endsWith("Join"))
            .count();
    return Hashes.of(last.callSite().replaceFirst(" .*", "") + operators + joins);
  }

  /** Returns why it failed. */
  Failure ended(EventFields event) {
    int id = event.count("Job ID");
    Work job = jobs.remove(id);
    if (job != null) {
      job.stageIds.forEach(stage -> jobOfStage.remove(stage, id));
      jobs.forEach(
          (other, running) ->
              running.stageIds.forEach(stage -> jobOfStage.putIfAbsent(stage, other)));
    }
    EventFields result = event.object("Job Result");
    return result.text("Result").equals("JobSucceeded")
        ? succeeded(job)
        : failed(job, result.object("Exception").text("Message"));
  }

  /** Returns what the plan shows. */
  Set<Trait> queryStarted(EventFields event) {
    Plan plan = Plan.of(event);
    queries.put(
        Long.toString(event.number("executionId")), new Work(++started, plan.shape(), List.of()));
    if (queryShape == null && plan.substantial()) {
      queryShape = plan.shape();
    }
    return plan.traits();
  }

  /**
   * Returns why it failed. That it did not is no success: it may be the clean-up after a failure.
   */
  Failure queryEnded(EventFields event) {
    Work query = queries.remove(Long.toString(event.number("executionId")));
    String error = event.text("errorMessage");
    return error.isEmpty() ? Failure.NONE : failed(query, error);
  }

  private Failure succeeded(@Nullable Work job) {
    lastToSucceed = Math.max(lastToSucceed, job == null ? 0 : job.order);
    if (lastToSucceed > failedAfter) {
      failure = Failure.NONE;
    }
    return Failure.NONE;
  }

  private Failure failed(@Nullable Work work, String message) {
    String first = message.lines().findFirst().orElse("");
    // AQE cancels the jobs that it no longer needs, and a later one then succeeds.
    if (first.contains("SparkContext was shut down") || first.matches(".*Job \\d+ cancelled.*")) {
      lastCutOff =
          Math.max(lastCutOff, work == null || first.contains("Adaptive query") ? 0 : work.order);
      return Failure.NONE;
    }
    Failure cause = Causes.of(message);
    if (failure == Failure.NONE || failure.mayHideLackOfMemory()) {
      failure = cause;
    }
    failedAfter = started;
    return cause;
  }

  boolean knowsQuery(String id) {
    return queries.containsKey(id);
  }

  int jobOf(int stageId) {
    return jobOfStage.getOrDefault(stageId, 0);
  }

  /** All stages of a query have one call site. Those that look alike are numbered within it. */
  String keyOf(StageOutline stage, String queryId) {
    Work query = queries.get(queryId);
    String key = stage.signature() + (query == null ? "" : query.shape);
    // Spark 1 gives its queries ids, but no events.
    Work within =
        query != null || queryId.isEmpty()
            ? query
            : jobs.get(jobOf(stage.info().count("Stage ID")));
    return Hashes.of(key + (within == null ? 1 : within.stagesAlike.merge(key, 1, Integer::sum)));
  }

  /**
   * Of the first substantial query, or else of the first job. What comes later is left out, so that
   * a run which fails or still runs is in the family of those that finish.
   */
  String shape() {
    return queryShape != null ? queryShape : Objects.requireNonNullElse(jobShape, "");
  }

  /** The cause of a failure after which no new job succeeded, or {@code NONE}. */
  Failure failure() {
    return failure;
  }

  /** Whether the application stopped in the middle of its last job. */
  boolean wereCutOff(Stages stages) {
    return lastCutOff > lastToSucceed
        || jobs.entrySet().stream()
            .anyMatch(
                job -> job.getValue().order > lastToSucceed && stages.isRunning(job.getKey()));
  }
}
