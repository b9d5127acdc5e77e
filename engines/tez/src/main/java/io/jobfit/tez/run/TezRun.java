package io.jobfit.tez.run;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.run.JobRun;
import io.jobfit.dag.engine.SubmittedRun;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.Dag;
import io.jobfit.dag.run.RunHeader;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One DAG.
 *
 * @param sessionMbMs its share of what the session's master and containers held while no DAG ran
 */
public record TezRun(
    RunHeader header,
    @Nullable Long restartMs,
    TezSettings submission,
    Set<QueryTrait> traits,
    TaskMemory memory,
    long sessionMbMs,
    Dag dag)
    implements SubmittedRun {
  public static final String ENGINE = "tez";

  private static final double MB_MS_PER_GB_SECOND = 1024 * 1000;

  public TezRun {

    traits = Collections.unmodifiableSet(new TreeSet<>(traits));
  }

  /** The family of the query that has this key on MapReduce. */
  public static String familyOf(String script) {
    return script.replaceFirst("^hive", ENGINE);
  }

  public TezRun withCluster(String other) {
    return new TezRun(
        header.withCluster(other), restartMs, submission, traits, memory, sessionMbMs, dag);
  }

  @Override
  public @Nullable String stamp(String key) {
    return submission.stamp(key);
  }

  /** While it ran. How long a session then idles is no property of the query. */
  @Override
  public @Nullable Double gbSeconds() {
    return has(QueryTrait.LLAP) ? null : SubmittedRun.super.gbSeconds();
  }

  @Override
  public boolean canBeModelled() {
    return SubmittedRun.super.canBeModelled() && !has(QueryTrait.LLAP);
  }

  public boolean has(QueryTrait trait) {
    return traits.contains(trait);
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
  public String executionEngine() {
    return ENGINE;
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
        && hasConf()
        && that.hasConf()
        && submission.containerMb() == that.submission.containerMb()
        && submission.forModel().equals(that.submission.forModel());
  }
}
