package io.jobfit.tez.history;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.jobfit.contract.UserText;
import io.jobfit.core.run.Diagnostics;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.DagLimits;
import io.jobfit.dag.run.Executor;
import io.jobfit.dag.run.RunHeader;
import io.jobfit.dag.run.Stage;
import io.jobfit.tez.run.QueryTrait;
import io.jobfit.tez.run.TaskMemory;
import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one DAG. */
final class DagEvents {
  long lastMs;

  /** Those in effect, as far as the history shows them. */
  TezSettings settings = TezSettings.NONE;

  private final String id;
  private final Map<Integer, Vertex> vertices = new TreeMap<>();
  private final Set<QueryTrait> traits = EnumSet.noneOf(QueryTrait.class);
  private DagPlan plan = new DagPlan(MissingNode.getInstance());
  private String user = "";
  private String queue = "";
  private long submitMs;
  private long startMs;
  private long finishMs;
  private RunStatus status = RunStatus.INCOMPLETE;
  private Failure failure = Failure.NONE;
  private boolean hasConf;

  DagEvents(String id) {
    this.id = id;
  }

  void accept(HistoryEvent event) {
    user = user.isEmpty() ? event.text("user") : user;
    queue = queue.isEmpty() ? event.text("queueName") : queue;
    plan = event.info().has("dagPlan") ? new DagPlan(event.info().path("dagPlan")) : plan;
    if (event.type().equals("DAG_SUBMITTED") && submitMs == 0) {
      submitMs = event.timeMs();
    } else if (event.type().equals("DAG_STARTED") && startMs == 0) {
      startMs = event.timeMs();
    } else if (event.type().equals("DAG_FINISHED") && event.info().has("status")) {
      finishMs = event.timeMs();
      status =
          switch (event.text("status")) {
            case "SUCCEEDED" -> RunStatus.SUCCEEDED;
            case "KILLED" -> RunStatus.KILLED;
            case "FAILED" -> RunStatus.FAILED;
            default -> RunStatus.ERROR;
          };
      failure =
          status == RunStatus.SUCCEEDED
              ? Failure.NONE
              : Diagnostics.cause(event.text("diagnostics"), status == RunStatus.KILLED);
    }
  }

  Vertex vertex(int number) {
    return vertices.computeIfAbsent(number, Vertex::new);
  }

  Stream<TezAttempt> attempts() {
    return vertices.values().stream().flatMap(vertex -> vertex.attempts().stream());
  }

  boolean failed() {
    return status == RunStatus.FAILED;
  }

  long startMs() {
    return startMs == 0 ? submitMs : startMs;
  }

  long endMs() {
    return Math.max(startMs(), finishMs == 0 ? lastMs : finishMs);
  }

  long endOf(Vertex vertex) {
    return vertex.finishMs == 0 ? endMs() : vertex.finishMs;
  }

  /** A time as its {@link Dag} has it. */
  long since(long timeMs) {
    return Math.max(0, Math.min(endMs(), timeMs) - startMs());
  }

  String queryId() {
    return plan.submitter != Submitter.HIVE || plan.queryId.isEmpty() ? id : plan.queryId;
  }

  DagPlan.Wiring wiring(Vertex vertex) {
    return plan.vertices.getOrDefault(vertex.name, DagPlan.Wiring.UNKNOWN);
  }

  boolean mayWriteBuckets() {
    return plan.mayWriteBuckets;
  }

  boolean showsItsSettings() {
    return plan.settings != null;
  }

  List<Vertex> named(List<String> names) {
    return vertices.values().stream().filter(vertex -> names.contains(vertex.name)).toList();
  }

  /**
   * Puts the query's own settings, where its plan shows them, over those that its session started
   * with.
   */
  void resolve(@Nullable TezSettings session) {
    hasConf = session != null;
    TezSettings base = Objects.requireNonNullElse(session, TezSettings.NONE);
    settings = plan.settings == null ? base : base.withThoseOfQuery(plan.settings);
    traits.addAll(plan.traits);
    note(QueryTrait.OWN_SETTINGS_SHOWN, plan.settings != null);
    note(QueryTrait.SETS_ITS_CONTAINER, !settings.containerValues().equals(base.containerValues()));
  }

  private void note(QueryTrait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }

  /** The ordinal is its place among its query's DAGs, from 1, or 0 if it is the only one. */
  TezRun run(
      String cluster,
      String sessionUser,
      Collection<Container> containers,
      int ordinal,
      @Nullable Long restartMs,
      long sessionMbMs) {
    note(QueryTrait.SEVERAL_DAGS, ordinal > 0);
    note(
        QueryTrait.LLAP,
        settings.isLlap() || vertices.values().stream().anyMatch(vertex -> vertex.onLlap));
    note(
        QueryTrait.EVENTS_MISSING,
        plan.vertices.size() != vertices.size()
            || (finishMs > 0 && !vertices.values().stream().allMatch(Vertex::isWhole)));
    // From Hive 3 on, an insert is dynamic without saying so.
    note(
        QueryTrait.DYNAMIC_PARTITIONS,
        vertices.values().stream().anyMatch(vertex -> vertex.dynamicPartitions > 0));
    Set<Failure> causes =
        attempts().map(attempt -> attempt.failure).collect(Collectors.toCollection(TreeSet::new));
    Dag dag = dag(containers);
    dag.executors().forEach(executor -> causes.add(executor.loss()));
    causes.remove(Failure.NONE);
    String owner = user.isEmpty() ? sessionUser : user;
    return new TezRun(
        new RunHeader(
            cluster,
            id,
            plan.name(),
            UserText.mask(owner),
            UserText.mask(queue.isEmpty() ? settings.queue() : queue),
            plan.family(owner) + (ordinal > 1 ? "-" + ordinal : ""),
            plan.submitter,
            status,
            failure.mayHideLackOfMemory() && causes.contains(Failure.MEMORY)
                ? Failure.MEMORY
                : failure,
            causes,
            submitMs == 0 ? null : submitMs,
            startMs(),
            hasConf),
        restartMs,
        settings,
        traits,
        memory(),
        sessionMbMs,
        DagLimits.apply(dag));
  }

  private Dag dag(Collection<Container> containers) {
    Map<String, List<TezAttempt>> byContainer =
        attempts()
            .filter(attempt -> attempt.container != null)
            .collect(
                Collectors.groupingBy(attempt -> Objects.requireNonNull(attempt.container).id));
    Map<String, Integer> positions = new HashMap<>();
    List<Executor> executors = new ArrayList<>();
    containers.stream()
        .filter(one -> one.heldMs(startMs(), endMs()) > 0 || byContainer.containsKey(one.id))
        .sorted(Comparator.comparingLong(one -> one.launchMs))
        .forEachOrdered(
            one -> {
              positions.put(one.id, executors.size());
              executors.add(executor(one, byContainer.getOrDefault(one.id, List.of())));
            });
    return new Dag(
        since(endMs()),
        vertices.values().stream()
            .filter(vertex -> vertex.startMs > 0 || !vertex.attempts().isEmpty())
            .map(vertex -> vertex.stage(this, positions))
            .sorted(Comparator.comparingLong(Stage::submitMs))
            .toList(),
        executors,
        List.of());
  }

  private Executor executor(Container container, List<TezAttempt> ran) {
    long heap = ran.stream().mapToLong(attempt -> attempt.heapBytes).max().orElse(0);
    // The events of a container that runs nothing do not name its host.
    String host =
        !container.host.isEmpty()
            ? container.host
            : attempts()
                .flatMap(attempt -> Stream.ofNullable(attempt.container))
                .map(used -> used.host)
                .findFirst()
                .orElse("");
    return new Executor(
        container.id,
        host,
        1,
        hasConf && !traits.contains(QueryTrait.LLAP) ? Integer.valueOf(container.mb) : null,
        since(container.launchMs),
        since(container.stopMs),
        container.stopMs <= endMs() ? container.loss() : Failure.NONE,
        ran.stream().mapToLong(attempt -> Math.max(0, attempt.finishMs - attempt.startMs)).sum(),
        heap > 0 ? Long.valueOf(heap) : null,
        null);
  }

  /** A sort buffer is taken off a task's heap only where its size is certain. */
  private TaskMemory memory() {
    boolean certain = plan.settings != null && settings.allocatesSortBufferAtOnce();
    MemoryMeter meter = new MemoryMeter();
    for (Vertex vertex : vertices.values()) {
      DagPlan.Wiring wiring = wiring(vertex);
      long buffer =
          certain && wiring.sortedOutputs() == 1 ? settings.sortBufferBytes(wiring.shuffles()) : 0;
      vertex.attempts().forEach(attempt -> meter.add(attempt, buffer));
    }
    return meter.use();
  }
}
