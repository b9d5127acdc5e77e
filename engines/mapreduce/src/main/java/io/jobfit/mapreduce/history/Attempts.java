package io.jobfit.mapreduce.history;

import static io.jobfit.mapreduce.run.Attempt.UNKNOWN;

import io.jobfit.core.run.Diagnostics;
import io.jobfit.core.run.Failure;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Attempt.AttemptStatus;
import io.jobfit.mapreduce.run.Attempt.Kind;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Folds a job's attempt events into attempts. Of two that tell an outcome, the last wins. */
final class Attempts {
  private static final Pattern ID =
      Pattern.compile("[a-z]+_(\\w+?)_([mrsct])_(\\d{1,9})(?:_(\\d{1,9}))?");

  /** What is known of an attempt so far. */
  private static final class Draft {
    Kind kind = Kind.MAP;
    AttemptStatus outcome = AttemptStatus.UNFINISHED;
    Failure failure = Failure.NONE;
    String host = "";
    long startMs = UNKNOWN;
    long mapFinishMs = UNKNOWN;
    long shuffleFinishMs = UNKNOWN;
    long sortFinishMs = UNKNOWN;
    long finishMs = UNKNOWN;
    AttemptCounters counters = AttemptCounters.NONE;
    @Nullable Trace trace;
  }

  /** A task's or attempt's id. They sort as Hadoop lists them: maps first, then by number. */
  record Id(String job, char letter, int task, int number) implements Comparable<Id> {
    static Id parse(String text) throws DamageException {
      Matcher id = ID.matcher(text);
      if (!id.matches()) {
        throw new DamageException("a task's id is malformed");
      }
      int number = id.group(4) == null ? 0 : Integer.parseInt(id.group(4));
      return new Id(
          "job_" + id.group(1), id.group(2).charAt(0), Integer.parseInt(id.group(3)), number);
    }

    Id numbered(int other) {
      return new Id("", letter, task, other);
    }

    @Override
    public int compareTo(Id that) {
      if (letter != that.letter) {
        return Character.compare(letter, that.letter);
      }
      return task != that.task
          ? Integer.compare(task, that.task)
          : Integer.compare(number, that.number);
    }
  }

  private final TreeMap<Id, Draft> drafts = new TreeMap<>();
  private final Hosts hosts = new Hosts();

  /** Returns whether the attempt is a new one. */
  boolean accept(Id id, Event event) throws DamageException {
    int before = drafts.size();
    Draft draft = drafts.computeIfAbsent(id.numbered(id.number()), unused -> new Draft());
    if (drafts.size() > before || event.has(EventField.TASK_TYPE)) {
      draft.kind = kind(event.text(EventField.TASK_TYPE), id.letter());
    }
    draft.startMs = event.time(EventField.START_TIME, draft.startMs);
    draft.mapFinishMs = event.time(EventField.MAP_FINISH_TIME, draft.mapFinishMs);
    draft.shuffleFinishMs = event.time(EventField.SHUFFLE_FINISH_TIME, draft.shuffleFinishMs);
    draft.sortFinishMs = event.time(EventField.SORT_FINISH_TIME, draft.sortFinishMs);
    draft.finishMs = event.time(EventField.FINISH_TIME, draft.finishMs);
    String host = hosts.name(event.text(EventField.HOST));
    if (!host.isEmpty()) {
      draft.host = host;
    } else if (draft.host.isEmpty()) {
      draft.host = hosts.name(event.text(EventField.TRACKER));
    }
    Counters counters = event.counters(EventField.COUNTERS);
    if (!counters.isEmpty()) {
      draft.counters = counters.ofTask();
      draft.trace = counters.trace();
    }
    String status = event.status();
    if (status.equals("SUCCEEDED")) {
      draft.outcome = AttemptStatus.SUCCEEDED;
      draft.failure = Failure.NONE;
    } else if (!status.isEmpty()) {
      boolean killed = status.equals("KILLED");
      draft.outcome = killed ? AttemptStatus.KILLED : AttemptStatus.FAILED;
      draft.failure = Diagnostics.cause(event.text(EventField.DIAGNOSTICS), killed);
    }
    return drafts.size() > before;
  }

  /** Hadoop 0.18 gives counters to the task, not to the attempt that earned them. */
  void acceptTask(Id id, Event event) {
    Counters counters = event.counters(EventField.COUNTERS);
    for (Draft draft : ofTask(id).values()) {
      if (draft.outcome == AttemptStatus.SUCCEEDED
          && draft.counters.equals(AttemptCounters.NONE)
          && !counters.isEmpty()) {
        draft.counters = counters.ofTask();
        draft.trace = counters.trace();
      }
    }
  }

  /** What stopped the tasks that never succeeded. Memory comes first: it limits advice most. */
  Failure fatalCause() {
    Failure cause = Failure.OTHER;
    for (Map.Entry<Id, Draft> entry : drafts.entrySet()) {
      Failure failure = entry.getValue().failure;
      if ((failure == Failure.MEMORY
              || (entry.getValue().outcome == AttemptStatus.FAILED && cause == Failure.OTHER)
              || (failure == Failure.DISK && cause != Failure.MEMORY))
          && ofTask(entry.getKey()).values().stream()
              .noneMatch(draft -> draft.outcome == AttemptStatus.SUCCEEDED)) {
        cause = failure;
      }
    }
    return cause;
  }

  List<Attempt> build() {
    Map<String, String> fullNames = hosts.fullNames();
    List<Attempt> attempts = new ArrayList<>(drafts.size());
    drafts.forEach(
        (id, draft) ->
            attempts.add(
                new Attempt(
                    draft.kind,
                    id.task(),
                    id.number(),
                    draft.outcome,
                    draft.failure,
                    fullNames.getOrDefault(draft.host, draft.host),
                    draft.startMs,
                    draft.mapFinishMs,
                    draft.shuffleFinishMs,
                    draft.sortFinishMs,
                    draft.finishMs,
                    draft.counters,
                    draft.trace)));
    return attempts;
  }

  private Map<Id, Draft> ofTask(Id id) {
    return drafts.subMap(id.numbered(0), id.numbered(Integer.MAX_VALUE));
  }

  private static Kind kind(String type, char letter) {
    if (type.endsWith("SETUP") || letter == 's') {
      return Kind.SETUP;
    }
    if (type.equals("CLEANUP") || type.equals("JOB_CLEANUP") || letter == 'c' || letter == 't') {
      return Kind.CLEANUP;
    }
    return letter == 'r' ? Kind.REDUCE : Kind.MAP;
  }
}
