package io.jobfit.core.run;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a job, identified by its cluster's name and its job id.
 *
 * @param name the job's name, with any secrets and query literals masked
 * @param queue empty when the history names none
 * @param failure why the job did not succeed, or {@code NONE}
 * @param uber whether the tasks ran inside the application master
 * @param restartMs when the last application master started, if it was not the first
 * @param maps the number of map tasks that the job was launched with
 * @param reduces the number of reduce tasks that the job was launched with
 * @param counters the whole job's counters
 * @param conf null when no configuration lay beside the history
 */
public record Run(
    String cluster,
    String jobId,
    String name,
    String user,
    String queue,
    Status status,
    Failure failure,
    Purpose purpose,
    Generation generation,
    boolean uber,
    @Nullable Long submitMs,
    @Nullable Long launchMs,
    @Nullable Long finishMs,
    @Nullable Long restartMs,
    int maps,
    int reduces,
    JobCounters counters,
    List<Attempt> attempts,
    Lineage lineage,
    @Nullable JobConf conf)
    implements Serializable {

  /** The cluster's name when the user gives none. */
  public static final String DEFAULT_CLUSTER = "default";

  public static final Comparator<Run> OLDEST_FIRST =
      Comparator.comparingLong(Run::startMs).thenComparing(Run::jobId);

  /** How a job ended. {@code INCOMPLETE} means that its history has no terminal event. */
  public enum Status {
    SUCCEEDED,
    FAILED,
    KILLED,
    ERROR,
    INCOMPLETE
  }

  /** Why a job was run. Only {@code PRODUCTION} runs count as a family's history. */
  public enum Purpose {
    PRODUCTION,
    SAMPLE,
    BENCHMARK
  }

  /** Hadoop 1 and older run tasks in fixed slots; Hadoop 0.23, 2 and 3 in YARN containers. */
  public enum Generation {
    HADOOP_1,
    YARN
  }

  public Run {
    name = UserText.mask(name);
    user = UserText.mask(user);
    queue = UserText.mask(queue);
    attempts = List.copyOf(attempts);
    if (maps < 0 || reduces < 0) {
      throw new IllegalArgumentException(
          "%s has a negative task count: %d maps, %d reduces".formatted(jobId, maps, reduces));
    }
  }

  public Run withAttempts(List<Attempt> others) {
    return resized(maps, reduces, others, conf);
  }

  /** This run as it would have been with other tasks. */
  public Run resized(
      int otherMaps, int otherReduces, List<Attempt> others, @Nullable JobConf otherConf) {
    return copy(cluster, finishMs, otherMaps, otherReduces, others, lineage, otherConf);
  }

  /** This run with its attempts and its end at other times. */
  public Run retimed(List<Attempt> others, long otherFinishMs) {
    return copy(cluster, otherFinishMs, maps, reduces, others, lineage, conf);
  }

  /** This run as one of another cluster or family. */
  public Run filedUnder(String otherCluster, Lineage otherLineage) {
    return copy(otherCluster, finishMs, maps, reduces, attempts, otherLineage, conf);
  }

  private Run copy(
      String otherCluster,
      @Nullable Long otherFinishMs,
      int otherMaps,
      int otherReduces,
      List<Attempt> others,
      Lineage otherLineage,
      @Nullable JobConf otherConf) {
    return new Run(
        otherCluster,
        jobId,
        name,
        user,
        queue,
        status,
        failure,
        purpose,
        generation,
        uber,
        submitMs,
        launchMs,
        otherFinishMs,
        restartMs,
        otherMaps,
        otherReduces,
        counters,
        others,
        otherLineage,
        otherConf);
  }

  /** A job that someone killed has not failed. */
  public boolean failed() {
    return status == Status.FAILED || status == Status.ERROR;
  }

  /** Whether the job or any of its attempts ended for this cause. */
  public boolean suffered(Failure cause) {
    return failure == cause || attempts.stream().anyMatch(task -> task.failure() == cause);
  }

  /** Whether its one map only starts other jobs and waits for them, as Oozie's and WebHCat's do. */
  public boolean isLauncher() {
    String mapper =
        conf == null ? null : conf.text("mapred.mapper.class", "mapreduce.job.map.class");
    return name.startsWith("oozie:launcher:")
        || name.equals("TempletonControllerJob")
        || (mapper != null
            && mapper.matches("org\\.apache\\.(oozie|hive\\.hcatalog)\\..*\\.Launch(er)?Mapper"));
  }

  /** Shared by the stages of one execution of a script. Any other job is an execution by itself. */
  public String execution() {
    return Objects.requireNonNullElse(lineage.execution(), jobId);
  }

  /** Whether any attempt has a trace. */
  public boolean profiled() {
    return attempts.stream().anyMatch(attempt -> attempt.trace() != null);
  }

  /** What the history alone would have told of this run. */
  public Run withoutTraces() {
    return withAttempts(attempts.stream().map(attempt -> attempt.withTrace(null)).toList());
  }

  public String family() {
    return lineage.family();
  }

  /** What is tuned as one: the script if the job is a stage of one, or else the family. */
  public String subject() {
    String script = lineage.script();
    return script != null ? script : lineage.family();
  }

  /** The launch time, or the submit time of a job that never launched, or 0. */
  public long startMs() {
    if (launchMs != null) {
      return launchMs;
    }
    return submitMs != null ? submitMs : 0;
  }

  /** Launch to finish, without time in the queue; null unless the history has both. */
  public @Nullable Double seconds() {
    return launchMs == null || finishMs == null ? null : (finishMs - launchMs) / 1000.0;
  }
}
