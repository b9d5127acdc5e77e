package io.jobfit.mapreduce.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hands each event of a file to its job. A file may hold several, one after another or mixed, and
 * in files that people have anonymized the ids within one job do not always agree.
 */
final class Jobs {
  private static final Pattern JOB_ID = Pattern.compile("job_\\w{1,100}");

  private final List<JobDraft> all = new ArrayList<>();
  private final Map<String, JobDraft> byId = new HashMap<>();
  private @Nullable JobDraft current;
  private @Nullable String firstDamage;
  private boolean damageAwaitsJob;
  private boolean avro;

  /** When each application master of the present history started. They come before its job. */
  private List<Long> masterStarts = new ArrayList<>();

  private int attempts;

  /** A header: what follows is another history, even if it is of a job that has been read. */
  void beginHistory(boolean isAvro) {
    byId.values().removeIf(JobDraft::ended);
    current = null;
    avro = isAvro;
    masterStarts = new ArrayList<>();
    damageAwaitsJob = false;
  }

  /** Throws only when a limit is passed. An event that makes no sense is noted as damage. */
  void accept(Event event) throws DamageException {
    try {
      route(event);
    } catch (DamageException e) {
      damage(String.valueOf(e.getMessage()));
    }
    if (attempts > ReadLimits.ATTEMPTS_PER_FILE) {
      throw ReadLimits.passed("attempts in a file", ReadLimits.ATTEMPTS_PER_FILE);
    }
    if (all.size() > ReadLimits.JOBS_PER_FILE) {
      throw ReadLimits.passed("jobs in a file", ReadLimits.JOBS_PER_FILE);
    }
  }

  private void route(Event event) throws DamageException {
    switch (event.subject) {
      case APPLICATION_MASTER -> {
        if (current != null && current.succeeded()) {
          masterStarts = new ArrayList<>();
        }
        masterStarts.add(event.time(EventField.START_TIME, 0));
      }
      case JOB -> job(event.text(EventField.JOB_ID), beginsJob(event)).accept(event);
      case TASK -> {
        Attempts.Id id = Attempts.Id.parse(event.text(EventField.TASK_ID));
        job(id.job(), false).attempts.acceptTask(id, event);
      }
      case ATTEMPT -> {
        Attempts.Id id = Attempts.Id.parse(event.text(EventField.ATTEMPT_ID));
        attempts += job(id.job(), false).attempts.accept(id, event) ? 1 : 0;
      }
      case OTHER -> {}
    }
  }

  /** Whether the event, if its id is a new one, is about another job than the current one. */
  private boolean beginsJob(Event event) {
    return current == null
        || !avro
        || current.ended()
        || event.has(EventField.JOB_NAME)
        || (event.has(EventField.TOTAL_MAPS) && current.launched());
  }

  private JobDraft job(String id, boolean mayBegin) throws DamageException {
    JobDraft job = byId.get(id);
    if (job == null && !mayBegin) {
      job = current;
    }
    if (job == null) {
      if (!JOB_ID.matcher(id).matches()) {
        throw new DamageException("a job's id is malformed");
      }
      job = new JobDraft(id, avro, masterStarts);
      all.add(job);
      byId.put(id, job);
      if (damageAwaitsJob) {
        job.damage();
        damageAwaitsJob = false;
      }
    }
    current = job;
    return job;
  }

  void damage(String reason) {
    if (firstDamage == null) {
      firstDamage = reason;
    }
    if (current != null) {
      current.damage();
    }
    damageAwaitsJob = current == null || current.ended();
  }

  @Nullable String firstDamage() {
    return firstDamage;
  }

  List<JobLog> build() {
    return all.stream().map(JobDraft::build).toList();
  }
}
