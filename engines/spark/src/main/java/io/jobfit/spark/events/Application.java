package io.jobfit.spark.events;

import io.jobfit.contract.SparkKeys;
import io.jobfit.contract.UserText;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.RunHeader;
import io.jobfit.dag.run.Stage;
import io.jobfit.dag.run.Task;
import io.jobfit.dag.run.TaskTotals;
import io.jobfit.spark.run.ApplicationKind;
import io.jobfit.spark.run.Master;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import io.jobfit.spark.settings.SparkSettings;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One attempt of an application, built up from its events. */
public final class Application {
  private static final int MOST_NAME_CHARS = 500;
  private static final Set<String> SHELL_NAMES = Set.of("Spark shell", "PySparkShell");
  private static final Pattern NOTEBOOK_CELL =
      Pattern.compile("<ipython-input|ipykernel_|<command-\\d");

  private final Environment environment = new Environment();
  private final JobsAndQueries jobs = new JobsAndQueries();
  private final Stages stages = new Stages();
  private final Executors executors = new Executors();
  private final Caches caches = new Caches();
  private final FileScans scans = new FileScans();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final Set<Failure> causes = EnumSet.noneOf(Failure.class);
  private EventFields start = EventFields.NONE;
  private EventFields end = EventFields.NONE;
  private @Nullable ApplicationKind kindShown;
  private long firstMs = Long.MAX_VALUE;
  private long lastMs;

  static String masked(String text) {
    return UserText.mask(
        text.codePoints()
            .limit(MOST_NAME_CHARS)
            .map(
                c ->
                    Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE
                        ? ' '
                        : c)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString());
  }

  public boolean hasStart() {
    return start.number("Timestamp") > 0;
  }

  public boolean hasEnd() {
    return end.number("Timestamp") > 0;
  }

  /** Whether nothing has happened yet. */
  public boolean isEmpty() {
    return stages.isEmpty();
  }

  /** Databricks does not stop its context, so its logs seldom have an end. */
  public boolean isOfDatabricks() {
    return !environment.property("spark.databricks.clusterSource").isEmpty();
  }

  /** Adds what the log's files show, and not its events. */
  public void note(Trait trait) {
    traits.add(trait);
  }

  boolean needsStagesOfJob() {
    return jobs.needsStagesOfJob();
  }

  Set<String> wanted(EventType type) {
    return type == EventType.JOB_START && needsStagesOfJob()
        ? EventType.JOB_WITH_STAGES
        : type.wanted();
  }

  void add(EventType type, EventFields event) {
    for (EventFields timed : List.of(event, event.object("Stage Info"))) {
      at(timed.number("Timestamp"));
      at(timed.number("time"));
      at(timed.number("Submission Time"));
      at(timed.number("Completion Time"));
    }
    switch (type) {
      case LOG_START, DATABRICKS_START -> environment.setVersion(event.text("Spark Version"));
      case APPLICATION_START -> start = event;
      case APPLICATION_END -> end = event;
      case ENVIRONMENT -> environment.update(event);
      case RESOURCE_PROFILE -> executors.profileAdded(event);
      case EXECUTOR_ADDED -> executors.added(event);
      case EXECUTOR_REMOVED -> {
        // Once the application has ended, its executors are meant to go.
        if (!hasEnd()) {
          noteCause(executors.removed(event), event.text("Removed Reason"));
          caches.executorRemoved(event.text("Executor ID"));
        }
      }
      case BLOCK_MANAGER_ADDED -> executors.blockManagerAdded(event);
      case BLOCK_MANAGER_REMOVED -> executors.blockManagerRemoved(event);
      case EXECUTOR_METRICS -> executors.measured(event);
      case BLOCK_UPDATED -> {
        EventFields block = event.object("Block Updated Info");
        caches.blockUpdated(
            block.text("Block ID"),
            block.object("Block Manager ID").text("Executor ID"),
            block.number("Memory Size"));
      }
      case UNPERSIST -> caches.unpersisted(event.count("RDD ID"));
      case JOB_START -> jobs.started(event);
      case JOB_END -> causes.add(jobs.ended(event));
      case STAGE_SUBMITTED ->
          stageSubmitted(event.object("Stage Info"), event.object("Properties"));
      case STAGE_COMPLETED ->
          stages.completed(event.object("Stage Info"), scans.of(event.object("Stage Info")));
      case QUERY_START -> {
        traits.addAll(jobs.queryStarted(event));
        scans.planned(event);
        environment.sessionChanged(event.object("modifiedConfigs").texts());
      }
      case PLAN_UPDATE -> scans.planned(event);
      case DRIVER_METRICS -> scans.driverReported(event);
      case QUERY_END -> {
        causes.add(jobs.queryEnded(event));
        scans.queryEnded(event);
      }
      case STREAM_START -> kindShown = ApplicationKind.STREAM;
      case TASK_END, OTHER -> {}
    }
  }

  private void noteCause(Failure cause, String message) {
    causes.add(cause);
    if (cause == Failure.MEMORY && Causes.namesOverhead(message)) {
      traits.add(Trait.OUT_OF_OVERHEAD);
    }
  }

  private void at(long timeMs) {
    if (timeMs > 0) {
      firstMs = Math.min(firstMs, timeMs);
      lastMs = Math.max(lastMs, timeMs);
    }
  }

  private void stageSubmitted(EventFields info, EventFields properties) {
    StageOutline outline = StageOutline.of(info);
    String query = properties.text("spark.sql.execution.id");
    outline.addTraits(traits);
    if (!jobs.knowsQuery(query) && !outline.onlyListsFiles()) {
      traits.add(Trait.HIDDEN_CODE);
    }
    if (properties.has("sql.streaming.queryId")
        || properties.has("spark.streaming.internal.batchTime")) {
      kindShown = ApplicationKind.STREAM;
    } else if (kindShown == null
        && NOTEBOOK_CELL.matcher(info.text("Stage Name")).find()
        && !isOfDatabricks()) {
      kindShown = ApplicationKind.NOTEBOOK;
    }
    int id = info.count("Stage ID");
    stages.submitted(
        outline,
        stages.keyOf(id).orElseGet(() -> jobs.keyOf(outline, query)),
        jobs.jobOf(id),
        outline.partitioning(
            environment.during(properties.texts(), !query.isEmpty()), executors.liveCores()),
        caches.usedBy(info));
  }

  void taskEnded(TaskEnd task) {
    String reason = task.reason.text("Reason");
    Failure failure = Causes.ofTask(task.reason);
    noteCause(
        failure,
        failure == Failure.MEMORY
            ? task.reason.text("Loss Reason") + task.reason.text("Description")
            : "");
    // Spark repeats the end of a task whose output is lost. The attempt has been counted.
    if (reason.equals("Resubmitted")) {
      return;
    }
    at(task.launchMs);
    at(task.finishMs);
    TaskTotals metrics = task.metrics();
    int executor = executors.ran(task, metrics.durationMs());
    stages.add(
        task.stage,
        task.stageAttempt,
        new Task(
            task.index,
            executor,
            task.launchMs,
            1,
            reason.equals("Success"),
            task.speculative,
            failure,
            metrics));
    for (TaskEnd.Block block : task.blocks) {
      caches.blockUpdated(block.id(), task.executor, block.memoryBytes());
    }
  }

  /**
   * Empty if no event had a time, or nothing tells which application this is.
   *
   * @param idInName the id and attempt that the file's name has, for a log that has lost its start
   */
  public Optional<SparkRun> toRun(String cluster, Optional<String> idInName) {
    String attempt = start.text("App Attempt ID");
    Optional<String> id =
        Optional.of(start.text("App ID"))
            .filter(text -> !text.isEmpty())
            .map(text -> attempt.isEmpty() ? text : text + "_" + attempt)
            .or(() -> idInName)
            .or(
                () ->
                    Optional.of(environment.property("spark.app.id"))
                        .filter(text -> !text.isEmpty()));
    return id.filter(any -> lastMs > 0).map(text -> toRun(cluster, masked(text)));
  }

  private SparkRun toRun(String cluster, String jobId) {
    Span span =
        new Span(
            hasStart() ? start.number("Timestamp") : firstMs,
            hasEnd() ? end.number("Timestamp") : lastMs);
    Command command = environment.command();
    SparkSettings settings =
        environment.settings(
            command.submitter() == Submitter.PYSPARK || traits.contains(Trait.PYTHON_WORKERS));
    List<Stage> built = stages.build(span, executors.positions());
    Dag dag =
        new Dag(
            span.durationMs(),
            built,
            executors.build(span, environment.isKnown() ? settings : null, built),
            caches.build(),
            stages.omitted());
    String name =
        masked(hasStart() ? start.text("App Name") : environment.property("spark.app.name"));
    String user = masked(hasStart() ? start.text("User") : environment.property("user.name"));
    Master master = Master.of(environment.property("spark.master"));
    String queue = masked(environment.property("spark.yarn.queue"));
    String submitted = environment.property("spark.app.submitTime");
    RunStatus status = status();
    causes.remove(Failure.NONE);
    return new SparkRun(
        new RunHeader(
            cluster,
            jobId,
            name,
            user,
            queue.isEmpty() && master == Master.YARN ? "default" : queue,
            SparkKeys.family(user, name, environment.program(), jobs.shape()),
            command.submitter(),
            status,
            status != RunStatus.FAILED ? Failure.NONE : failure(),
            causes,
            submitted.matches("\\d{1,15}")
                ? Math.min(Long.parseLong(submitted), span.startMs())
                : span.startMs(),
            span.startMs(),
            environment.isKnown()),
        Objects.requireNonNullElseGet(
            settings.stamp(SparkKeys.SUBMISSION),
            () -> SparkKeys.submission(user, environment.program(), command.arguments())),
        kindShown != null
            ? kindShown
            : SHELL_NAMES.contains(name) ? ApplicationKind.SHELL : environment.kind(),
        master,
        hasEnd()
            && (!end.has("ExitCode")
                || (end.number("ExitCode") == 0) != (status == RunStatus.SUCCEEDED)),
        settings,
        allTraits(),
        executors.driverPeakHeapBytes(),
        executors.peakRssBytes(),
        DagLimits.apply(dag));
  }

  /**
   * An exit code of 0 proves nothing: Spark's shutdown hook gives it after an uncaught exception
   * too.
   */
  private RunStatus status() {
    if (!hasEnd()) {
      return RunStatus.INCOMPLETE;
    }
    if (end.number("ExitCode") != 0 || jobs.failure() != Failure.NONE) {
      return RunStatus.FAILED;
    }
    return jobs.wereCutOff(stages) ? RunStatus.KILLED : RunStatus.SUCCEEDED;
  }

  /**
   * A job that fails for lost output or a lost executor hides the lack of memory that caused that.
   */
  private Failure failure() {
    Failure last = jobs.failure();
    boolean mayHide = last == Failure.NONE || last == Failure.OTHER || last == Failure.LOST_OUTPUT;
    return mayHide && causes.contains(Failure.MEMORY)
        ? Failure.MEMORY
        : last == Failure.NONE ? Failure.OTHER : last;
  }

  private Set<Trait> allTraits() {
    Set<Trait> all = new HashSet<>(traits);
    Map.of(
            Trait.CLUSTER_MODE,
            environment.isClusterMode(),
            Trait.HEAP_FLAGS,
            environment.hasHeapFlags(),
            Trait.CORES_TIED,
            environment.tiesCores(),
            Trait.DATABRICKS,
            isOfDatabricks(),
            Trait.SETTINGS_VARY,
            environment.varies(),
            Trait.RESOURCE_PROFILES,
            executors.haveOwnProfiles(),
            Trait.EVENTS_MISSING,
            stages.lackTasks())
        .forEach(
            (trait, shown) -> {
              if (shown) {
                all.add(trait);
              }
            });
    return all;
  }
}
