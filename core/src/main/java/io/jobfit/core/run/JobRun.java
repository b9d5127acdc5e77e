package io.jobfit.core.run;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a job, in the terms that all engines share. Names are masked of secrets. */
public interface JobRun extends Serializable {
  Comparator<JobRun> OLDEST_FIRST =
      Comparator.comparingLong(JobRun::startMs).thenComparing(JobRun::jobId);

  /** The name of the engine that ran it. */
  String executionEngine();

  Submitter submitter();

  String cluster();

  String jobId();

  String name();

  String user();

  String queue();

  /** The key that all runs of the job share. No two engines may give the same key. */
  String family();

  /**
   * The key of what is tuned as one: the script if the job is a stage of one, or else the family.
   */
  String unitKey();

  /** Shared by the stages of one execution of a script. Any other job is an execution by itself. */
  String execution();

  RunStatus status();

  RunPurpose purpose();

  /** Why it did not succeed, or {@code NONE}. */
  Failure failure();

  /** Whether the job or any of its attempts ended for this cause. */
  boolean suffered(Failure cause);

  @Nullable Long submitMs();

  @Nullable Long launchMs();

  @Nullable Long finishMs();

  /** When its last application master started, if that was not the first. */
  @Nullable Long restartMs();

  /** The sum of its attempts' times. */
  double taskSeconds();

  /**
   * The memory of its tasks' containers times their time, without its master's; null if that is not
   * known.
   */
  @Nullable Double taskGbSeconds();

  /** The vcores of all its containers times their time. */
  double vcoreSeconds();

  double inputRecords();

  /** The version of advice that its configuration names, or null. */
  @Nullable String stamp();

  /** Whether its settings are known. */
  boolean hasConf();

  /** Whether it succeeded, and its history has enough to fit a model to. */
  boolean canBeModelled();

  /** Whether its user chose the same settings for another run of its family. */
  boolean isSetLike(JobRun other);

  /** Whether advice can start from it. */
  default boolean canBeBaseline() {
    return hasConf() && canBeModelled();
  }

  /** A job that someone killed has not failed. */
  default boolean failed() {
    return status() == RunStatus.FAILED || status() == RunStatus.ERROR;
  }

  /** The launch time, or the submit time of a job that never launched, or 0. */
  default long startMs() {
    return Objects.requireNonNullElse(launchMs(), Objects.requireNonNullElse(submitMs(), 0L));
  }

  /** The day that it counts toward. */
  default LocalDate startDay() {
    return dayOf(startMs());
  }

  /** Days are those of UTC. */
  static LocalDate dayOf(long timeMs) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(timeMs), ZoneOffset.UTC);
  }

  /** Launch to finish, without time in the queue; null unless the history has both. */
  default @Nullable Double seconds() {
    Long launch = launchMs();
    Long finish = finishMs();
    return launch == null || finish == null ? null : (finish - launch) / 1000.0;
  }
}
