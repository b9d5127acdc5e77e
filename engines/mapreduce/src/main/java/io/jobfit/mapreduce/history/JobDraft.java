package io.jobfit.mapreduce.history;

import io.jobfit.core.run.Diagnostics;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunStatus;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.JobCounters;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of a job so far. Events may come in any order, and a later one wins. */
final class JobDraft {
  final Attempts attempts = new Attempts();
  private final String id;
  private final boolean avro;
  private final List<Long> masterStarts;
  private boolean sawUberField;
  private String name = "";
  private String user = "";
  private String queue = "";
  private JobLog.Workflow workflow = new JobLog.Workflow("", "", "", "");
  private RunStatus status = RunStatus.INCOMPLETE;
  private Failure failure = Failure.NONE;

  /** What the job's diagnostics say if none of its tasks explains the failure. */
  private Failure ownFailure = Failure.OTHER;

  private boolean uber;
  private boolean damaged;
  private long submitMs;
  private long launchMs;
  private long finishMs;
  private int maps = -1;
  private int reduces = -1;
  private JobCounters counters = JobCounters.NONE;

  JobDraft(String id, boolean avro, List<Long> masterStarts) {
    this.id = id;
    this.avro = avro;
    this.masterStarts = masterStarts;
  }

  boolean ended() {
    return status != RunStatus.INCOMPLETE;
  }

  boolean succeeded() {
    return status == RunStatus.SUCCEEDED;
  }

  boolean launched() {
    return launchMs > 0;
  }

  /** An event was lost before the job's end, so the job must not pass as whole. */
  void damage() {
    damaged |= !ended();
  }

  void accept(Event event) throws DamageException {
    if (event.has(EventField.JOB_NAME)) {
      name = event.text(EventField.JOB_NAME);
      user = event.text(EventField.USER);
      workflow =
          new JobLog.Workflow(
              event.text(EventField.WORKFLOW_ID),
              event.text(EventField.WORKFLOW_NAME),
              event.text(EventField.WORKFLOW_NODE),
              event.text(EventField.WORKFLOW_ADJACENCIES));
    }
    if (event.has(EventField.QUEUE)) {
      queue = event.text(EventField.QUEUE);
    }
    submitMs = event.time(EventField.SUBMIT_TIME, submitMs);
    launchMs = event.time(EventField.LAUNCH_TIME, launchMs);
    if (event.has(EventField.TOTAL_MAPS)) {
      maps = count(event, EventField.TOTAL_MAPS);
      reduces = count(event, EventField.TOTAL_REDUCES);
      uber = Boolean.parseBoolean(event.text(EventField.UBER));
      sawUberField |= event.has(EventField.UBER);
      if (launchMs > finishMs) {
        // A restarted application master takes up a job that the last one gave up.
        status = RunStatus.INCOMPLETE;
        finishMs = 0;
      }
    }
    if (event.has(EventField.FINISH_TIME) && !event.status().isEmpty()) {
      end(event);
    }
  }

  private void end(Event event) throws DamageException {
    finishMs = event.time(EventField.FINISH_TIME, 0);
    status = RunStatus.valueOf(event.status());
    failure = Diagnostics.cause(event.text(EventField.DIAGNOSTICS), true);
    ownFailure = Diagnostics.cause(event.text(EventField.DIAGNOSTICS), false);
    Map<String, Long> map = event.counters(EventField.MAP_COUNTERS).byName();
    Map<String, Long> reduce = event.counters(EventField.REDUCE_COUNTERS).byName();
    Map<String, Long> total = new HashMap<>(map);
    reduce.forEach((counter, value) -> total.merge(counter, value, Long::sum));
    Counters stated = event.counters(EventField.COUNTERS);
    counters = new JobCounters(stated.isEmpty() ? total : stated.byName(), map, reduce);
  }

  JobLog build() {
    List<Attempt> all = attempts.build();
    RunStatus outcome = damaged ? RunStatus.INCOMPLETE : status;
    Failure cause = Failure.NONE;
    if (outcome != RunStatus.SUCCEEDED && outcome != RunStatus.INCOMPLETE) {
      cause = failure != Failure.NONE ? failure : attempts.fatalCause();
      cause = cause == Failure.OTHER && outcome != RunStatus.KILLED ? ownFailure : cause;
    }
    // Hadoop 0.21 and 0.22 wrote Avro from a job tracker, whose ids hold yyyyMMddHHmm.
    boolean yarn =
        avro && (sawUberField || !masterStarts.isEmpty() || !id.matches("job_\\d{12}_\\d+"));
    return new JobLog(
        id,
        name,
        user,
        queue,
        workflow,
        outcome,
        cause,
        yarn ? Generation.YARN : Generation.HADOOP_1,
        uber,
        known(submitMs),
        known(launchMs),
        known(finishMs),
        masterStarts.stream().distinct().count() > 1 ? known(Collections.max(masterStarts)) : null,
        maps >= 0 ? maps : tasks(all, Attempt.Kind.MAP),
        reduces >= 0 ? reduces : tasks(all, Attempt.Kind.REDUCE),
        counters,
        all);
  }

  private static int count(Event event, EventField field) throws DamageException {
    long count = event.number(field, -1);
    if (count < -1 || count > Integer.MAX_VALUE) {
      throw new DamageException(field + " is out of range");
    }
    return (int) count;
  }

  private static int tasks(List<Attempt> attempts, Attempt.Kind kind) {
    return (int)
        attempts.stream().filter(a -> a.kind() == kind).mapToInt(Attempt::task).distinct().count();
  }

  private static @Nullable Long known(long time) {
    return time > 0 ? time : null;
  }
}
