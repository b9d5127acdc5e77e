package io.jobfit.mapreduce.run;

import io.jobfit.contract.Stamps;
import io.jobfit.contract.UserText;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.observed.ContainerMemory;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.Tasks;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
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
 * @param conf null when the history had no configuration file
 */
public record Run(
    String cluster,
    String jobId,
    String name,
    String user,
    String queue,
    RunStatus status,
    Failure failure,
    RunPurpose purpose,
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
    implements JobRun {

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
  public Run rekeyed(String otherCluster, Lineage otherLineage) {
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

  @Override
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

  @Override
  public String execution() {
    return Objects.requireNonNullElse(lineage.execution(), jobId);
  }

  /** As configured, or the defaults if it has no configuration. */
  public Settings settings() {
    return Settings.of(Observation.confOf(this), generation);
  }

  public boolean isScriptStage() {
    return lineage.script() != null;
  }

  public boolean has(Lineage.Trait trait) {
    return lineage.traits().contains(trait);
  }

  /** Whether any attempt has a trace. */
  public boolean profiled() {
    return attempts.stream().anyMatch(attempt -> attempt.trace() != null);
  }

  /** What the history alone would have told of this run. */
  public Run withoutTraces() {
    return withAttempts(attempts.stream().map(attempt -> attempt.withTrace(null)).toList());
  }

  @Override
  public String family() {
    return lineage.family();
  }

  @Override
  public String unitKey() {
    String script = lineage.script();
    return script != null ? script : lineage.family();
  }

  @Override
  public String executionEngine() {
    return MapReduceEngine.NAME;
  }

  @Override
  public Submitter submitter() {
    return lineage.submitter();
  }

  @Override
  public double taskSeconds() {
    return attempts.stream().filter(Attempt::timed).mapToDouble(Attempt::seconds).sum();
  }

  @Override
  public @Nullable Double taskGbSeconds() {
    return ContainerMemory.isKnown(this)
        ? Double.valueOf(uber() ? 0 : ContainerMemory.gbSeconds(this))
        : null;
  }

  @Override
  public double vcoreSeconds() {
    return ContainerMemory.vcoreSeconds(this);
  }

  @Override
  public double inputRecords() {
    Tasks timed = Tasks.of(this, Attempt.Kind.MAP);
    return timed.mean(Counter.MAP_INPUT_RECORDS) * Math.max(maps, timed.count());
  }

  @Override
  public @Nullable String stamp() {
    return conf == null ? null : conf.text(Stamps.RECOMMENDATION);
  }

  @Override
  public boolean hasConf() {
    return conf != null;
  }

  @Override
  public boolean canBeModelled() {
    return Observation.possible(this);
  }

  @Override
  public boolean isSetLike(JobRun other) {
    return chosenSettings().setAlike(((Run) other).chosenSettings());
  }

  /** Without the counts that follow from the input. */
  private Settings chosenSettings() {
    Settings settings = settings().with(Setting.WISHED_MAPS, 0);
    return lineage.script() == null ? settings : settings.with(Setting.REDUCES, 0);
  }
}
