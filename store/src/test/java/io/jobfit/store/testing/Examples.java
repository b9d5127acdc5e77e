package io.jobfit.store.testing;

import io.jobfit.contract.TunerEntry;
import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.outcome.RecommendationManager;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.AttemptCounters;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.JobCounters;
import io.jobfit.mapreduce.run.Lineage;
import io.jobfit.mapreduce.run.Run;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Made-up values. The codecs' pinned bytes hold them, so they must stay as they are. */
public final class Examples {
  private Examples() {}

  public static Run run(String cluster, String jobId, String family, long launchMs) {
    return run(cluster, jobId, lineage(family, null), RunStatus.SUCCEEDED, launchMs);
  }

  public static Run run(
      String cluster, String jobId, Lineage lineage, RunStatus status, long launchMs) {
    Attempt map =
        attempt(
            0,
            launchMs + 2000,
            Map.of(Counter.MAP_INPUT_RECORDS, 1000L, Counter.HDFS_BYTES_READ, 64_000L));
    return run(cluster, jobId, lineage, status, launchMs, List.of(map));
  }

  public static Run run(
      String cluster,
      String jobId,
      Lineage lineage,
      RunStatus status,
      long launchMs,
      List<Attempt> attempts) {
    return new Run(
        cluster,
        jobId,
        "zählen " + lineage.family(),
        "ada",
        "etl",
        status,
        status == RunStatus.SUCCEEDED ? Failure.NONE : Failure.MEMORY,
        RunPurpose.PRODUCTION,
        Run.Generation.YARN,
        false,
        null,
        launchMs,
        launchMs + 12_000,
        null,
        attempts.size(),
        0,
        new JobCounters(Map.of("HDFS_BYTES_READ", 64_000L), Map.of("X", -1L), Map.of()),
        attempts,
        lineage,
        new JobConf(
            Map.of(
                "mapreduce.map.memory.mb",
                new JobConf.Entry("8192", JobConf.ValueSource.JOB, true)),
            "1f",
            false));
  }

  public static Lineage lineage(String family, String script) {
    return script == null
        ? new Lineage(Submitter.JAVA, family, null, null, null, null, Set.of(), Map.of())
        : new Lineage(
            Submitter.HIVE,
            family,
            script,
            "Stage-1",
            "e1",
            List.of("Stage-2"),
            Set.of(Lineage.Trait.WRITES_TABLE, Lineage.Trait.ORDERED),
            Map.of("query", "ab12"));
  }

  public static Attempt attempt(int task, long startMs, Map<Counter, Long> counters) {
    return new Attempt(
        Attempt.Kind.MAP,
        task,
        0,
        Attempt.AttemptStatus.SUCCEEDED,
        Failure.NONE,
        "node" + task % 100,
        startMs,
        startMs + 7000,
        Attempt.UNKNOWN,
        Attempt.UNKNOWN,
        startMs + 8000,
        AttemptCounters.of(counters),
        null);
  }

  public static JobProfile profile(String cluster, String jobId, String family) {
    TaskProfile side =
        new TaskProfile(
            "1f",
            3,
            2,
            Map.of(Statistic.MAP_SIZE_SEL, new Field(0.5, Origin.MEASURED)),
            Map.of(CostFactor.MAP_CPU_COST, new Field(900, Origin.DERIVED)),
            Map.of("MAP_INPUT_RECORDS", new Field(1000, Origin.MEASURED)),
            Map.of("MAP", new Field(7000, Origin.BORROWED)),
            Map.of("TIME", new Field(0.1, Origin.ASSUMED)));
    return new JobProfile(cluster, jobId, family, List.of(side), side);
  }

  /** Advice that takes a daily job from 100 s and 3,600 GB-seconds to 60 s and the given memory. */
  public static Recommendation advice(
      String cluster, String unitKey, String version, double gbSeconds, Change... changes) {
    Effect effect =
        new Effect(new Estimate(100, 90, 110, 3600), new Estimate(60, 50, 75, gbSeconds));
    return new Recommendation(
        cluster,
        unitKey,
        unitKey,
        "mapreduce",
        Submitter.JAVA,
        "zählen " + unitKey,
        "ada",
        "etl",
        version,
        changes.length == 0 ? Recommendation.Verdict.LEAVE_ALONE : Recommendation.Verdict.CHANGE,
        "A summary.",
        List.of(changes),
        effect,
        null,
        List.of(
            new Recommendation.Withheld(
                List.of(new Change("mapreduce.job.reduces", "1", "8", "One reducer is slow.")),
                new Estimate(30, 20, 45, 500),
                "The output would be 8 files.",
                "allow: reducers")),
        List.of(new Recommendation.StageEffect(unitKey, "job_1_0001", effect, 10, Long.MAX_VALUE)),
        4,
        null,
        new Activity(Activity.Recurrence.RECURRING, 1, 1));
  }

  /** With no outcomes, and an entry that leaves the job alone. */
  public static RecommendationManager.Review review(Recommendation advice) {
    TunerEntry entry =
        new TunerEntry(
            advice.cluster(),
            advice.unitKey(),
            TunerEntry.Action.LEAVE,
            advice.version(),
            Map.of(),
            Map.of());
    return new RecommendationManager.Review(advice, List.of(), List.of(), entry.line());
  }
}
