package io.jobfit.tez.history;

import io.jobfit.tez.run.TezRun;
import io.jobfit.tez.run.TezSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The events of one application master, in any order but that of each task attempt's own. */
public final class Session {
  /**
   * The groups are the DAG's application and number, and then the vertex, the task and the attempt.
   */
  private static final Pattern ID =
      Pattern.compile(
          "(?:dag|vertex|attempt)_(\\d{1,18}_\\d{1,9})_(\\d{1,9})(?:_(\\d{1,9})(?:_(\\d{1,9})_(\\d{1,9}))?)?");

  /** The year 2100. A later time is damage. */
  private static final long LATEST_MS = 4_102_444_800_000L;

  private final TreeMap<Integer, DagEvents> dags = new TreeMap<>();
  private final Map<String, Container> containers = new TreeMap<>();
  private final TreeSet<Long> masterLaunchesMs = new TreeSet<>();
  private @Nullable TezSettings settings;
  private String user = "";
  private long lastMs;

  public void accept(HistoryEvent event) {
    if (event.type().equals("APP_LAUNCHED")) {
      user = event.text("user");
      settings =
          event.info().path("config").isObject()
              ? DagPlan.settings(event.info().path("config"))
              : settings;
      return;
    }
    if (event.timeMs() <= 0 || event.timeMs() > LATEST_MS) {
      return;
    }
    Matcher id = ID.matcher(event.id());
    switch (event.type()) {
      case "AM_LAUNCHED" -> masterLaunchesMs.add(event.timeMs());
      case "CONTAINER_LAUNCHED" -> container(event.id()).launchMs = event.timeMs();
      case "CONTAINER_STOPPED" -> {
        container(event.id()).stopMs = event.timeMs();
        container(event.id()).exitStatus = event.info().path("exitStatus").asInt();
      }
      default -> {
        if (!id.matches()) {
          return;
        }
        DagEvents dag =
            dags.computeIfAbsent(
                Integer.valueOf(id.group(2)),
                number -> new DagEvents("dag_" + id.group(1) + "_" + number));
        dag.lastMs = Math.max(dag.lastMs, event.timeMs());
        if (id.group(3) == null) {
          dag.accept(event);
        } else if (id.group(4) == null) {
          dag.vertex(Integer.parseInt(id.group(3))).accept(event);
        } else {
          dag.vertex(Integer.parseInt(id.group(3)))
              .attempt(Integer.parseInt(id.group(4)), Integer.parseInt(id.group(5)))
              .accept(event, this::container);
        }
      }
    }
    lastMs = Math.max(lastMs, event.timeMs());
  }

  private Container container(String id) {
    return containers.computeIfAbsent(id, Container::new);
  }

  public boolean hasBegun() {
    return settings != null || lastMs > 0;
  }

  /** One for each DAG whose submission or start is there. Call it once, after the last event. */
  public List<TezRun> runs(String cluster) {
    dags.values().removeIf(dag -> dag.startMs() == 0);
    dags.values().forEach(dag -> dag.resolve(settings));
    settleContainers();
    // When Hive runs a failed query again, the new DAG takes the failed one's place.
    Map<String, Integer> succeeded = new HashMap<>();
    Map<String, Integer> lastOrdinals = new HashMap<>();
    Map<Integer, Integer> ordinals = new HashMap<>();
    dags.forEach(
        (number, dag) -> {
          int ordinal = succeeded.getOrDefault(dag.queryId(), 0) + 1;
          ordinals.put(number, ordinal);
          lastOrdinals.put(dag.queryId(), ordinal);
          succeeded.merge(dag.queryId(), dag.failed() ? 0 : 1, Integer::sum);
        });
    List<TezRun> runs = new ArrayList<>();
    dags.forEach(
        (number, dag) -> {
          Long restartMs = masterLaunchesMs.floor(dag.endMs());
          runs.add(
              dag.run(
                  cluster,
                  user,
                  containers.values(),
                  lastOrdinals.getOrDefault(dag.queryId(), 1) > 1
                      ? ordinals.getOrDefault(number, 0)
                      : 0,
                  restartMs != null && restartMs > dag.startMs() ? restartMs : null,
                  sessionMbMs(number, dag)));
        });
    return runs;
  }

  /**
   * Fills in what the events lack. The protobuf history drops the end of a container that idles
   * between DAGs.
   */
  private void settleContainers() {
    for (DagEvents dag : dags.values()) {
      dag.attempts()
          .forEach(attempt -> attempt.claimContainer(dag.settings.containerMb(), dag.endMs()));
    }
    containers.values().removeIf(container -> container.launchMs == 0);
    TezSettings own = Objects.requireNonNullElse(settings, TezSettings.NONE);
    TreeMap<Long, DagEvents> byStart = new TreeMap<>();
    dags.values().forEach(dag -> byStart.put(dag.startMs(), dag));
    int held = 0;
    for (Container container : containers.values()) {
      long usedMs = Math.max(container.launchMs, container.lastUseMs);
      Optional<DagEvents> last =
          Optional.ofNullable(byStart.lowerEntry(usedMs)).map(Map.Entry::getValue);
      if (container.stopMs == 0) {
        long releasedMs =
            held++ < own.heldContainers()
                ? lastMs
                : Math.max(
                    usedMs + (own.reuses() ? own.idleMs() : 0),
                    last.map(DagEvents::endMs).orElse(0L));
        container.stopMs =
            Math.min(
                releasedMs, Objects.requireNonNullElse(masterLaunchesMs.higher(usedMs), lastMs));
      }
      container.stopMs = Math.max(container.launchMs, container.stopMs);
      if (container.mb == 0) {
        container.mb = last.map(dag -> dag.settings).orElse(own).containerMb();
      }
    }
  }

  /**
   * A DAG pays for the session from its end to the next one's start, and the first also for the
   * master's start. Time beside a DAG whose history is gone is left out, since that one may have
   * paid for it.
   */
  private long sessionMbMs(int number, DagEvents dag) {
    long fromMs =
        number == 1 && !masterLaunchesMs.isEmpty() ? masterLaunchesMs.first() : dag.startMs();
    DagEvents next = dags.get(number + 1);
    long toMs = next != null ? next.startMs() : number == dags.lastKey() ? lastMs : dag.endMs();
    return mbMs(fromMs, dag.startMs(), dag) + mbMs(dag.endMs(), toMs, dag);
  }

  private long mbMs(long fromMs, long toMs, DagEvents dag) {
    return dag.settings.masterMb() * Math.max(0, toMs - fromMs)
        + containers.values().stream().mapToLong(one -> one.mb * one.heldMs(fromMs, toMs)).sum();
  }
}
