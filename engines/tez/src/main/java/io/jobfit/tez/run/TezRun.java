package io.jobfit.tez.run;

import io.jobfit.contract.Stamps;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.Failure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.dag.engine.SubmittedRun;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.Dag;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One DAG.
 *
 * @param causes why any of its task attempts or containers failed
 * @param startedMs the zero of the DAG's times
 * @param hasConf whether its session's configuration is there
 * @param sessionMbMs its share of what the session's master and containers held while no DAG ran
 */
public record TezRun(
    String cluster,
    String jobId,
    String name,
    String user,
    String queue,
    String family,
    Submitter submitter,
    RunStatus status,
    Failure failure,
    Set<Failure> causes,
    @Nullable Long submitMs,
    long startedMs,
    @Nullable Long restartMs,
    boolean hasConf,
    TezSettings submission,
    Set<QueryTrait> traits,
    TaskMemory memory,
    long sessionMbMs,
    Dag dag)
    implements SubmittedRun {
  public static final String ENGINE = "tez";

  private static final double MB_MS_PER_GB_SECOND = 1024 * 1000;

  public TezRun {
    causes = Collections.unmodifiableSet(new TreeSet<>(causes));
    traits = Collections.unmodifiableSet(new TreeSet<>(traits));
  }

  /** The family of the query that has this key on MapReduce. */
  public static String familyOf(String script) {
    return script.replaceFirst("^hive", ENGINE);
  }

  public TezRun withCluster(String other) {
    return new TezRun(
        other,
        jobId,
        name,
        user,
        queue,
        family,
        submitter,
        status,
        failure,
        causes,
        submitMs,
        startedMs,
        restartMs,
        hasConf,
        submission,
        traits,
        memory,
        sessionMbMs,
        dag);
  }

  public boolean has(QueryTrait trait) {
    return traits.contains(trait);
  }

  /** While it ran. How long a session then idles is no property of the query. */
  @Override
  public @Nullable Double gbSeconds() {
    if (!hasConf || has(QueryTrait.LLAP)) {
      return null;
    }
    double containers =
        dag.executors().stream()
            .mapToDouble(
                one ->
                    (double) Objects.requireNonNullElse(one.containerMb(), 0)
                        * (one.endMs() - one.startMs()))
            .sum();
    return (containers + (double) submission.masterMb() * dag.durationMs()) / MB_MS_PER_GB_SECOND;
  }

  /** With its share of the session. */
  public @Nullable Double chargedGbSeconds() {
    Double own = gbSeconds();
    return own == null ? null : own + sessionMbMs / MB_MS_PER_GB_SECOND;
  }

  @Override
  public ObservedRun observed() {
    return ModelledDag.of(dag, submission.forModel());
  }

  @Override
  public Recommendation.SetBy setBy(String key) {
    return Recommendation.SetBy.SETTING;
  }

  @Override
  public @Nullable String nodeType() {
    return submission.stamp(Stamps.NODE_TYPE);
  }

  @Override
  public @Nullable String stamp() {
    return submission.stamp(Stamps.RECOMMENDATION);
  }

  @Override
  public RunPurpose purpose() {
    return RunPurpose.ofStamp(submission.stamp(Stamps.PURPOSE));
  }

  @Override
  public String executionEngine() {
    return ENGINE;
  }

  @Override
  public boolean suffered(Failure cause) {
    return failure == cause || causes.contains(cause);
  }

  @Override
  public Long launchMs() {
    return startedMs;
  }

  @Override
  public boolean canBeModelled() {
    return status == RunStatus.SUCCEEDED
        && hasConf
        && dag.succeeded().count() > 0
        && hasAllStages()
        && !has(QueryTrait.LLAP);
  }

  @Override
  public boolean isBatch() {
    return true;
  }

  @Override
  public boolean hasAllStages() {
    return dag.omitted().equals(Dag.Omitted.NOTHING) && !has(QueryTrait.EVENTS_MISSING);
  }

  @Override
  public Map<String, String> givenSettings() {
    return submission.withoutStamps();
  }

  @Override
  public boolean isSetLike(JobRun other) {
    return other instanceof TezRun that
        && hasConf
        && that.hasConf
        && submission.containerMb() == that.submission.containerMb()
        && submission.forModel().equals(that.submission.forModel());
  }
}
