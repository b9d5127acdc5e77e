package io.jobfit.core.advice;

import io.jobfit.contract.UserText;
import io.jobfit.core.run.Submitter;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What to do about one family, or one script as a whole. Leaving it alone is an answer too.
 *
 * @param unitKey the script's key, or the family's if it is no stage of a script
 * @param family the family; for a script, that of its longest stage
 * @param version a hash of the tuning unit and the changes, so equal advice has an equal version
 * @param summary one sentence: what the changes save, or why there are none
 * @param changes empty unless the verdict is {@code CHANGE} or {@code APPLIED}
 * @param effect the predicted effect on the whole tuning unit; null when nothing can be predicted
 * @param fastest what the objective {@code time} would give; null unless that is much faster
 * @param stages the runs that the advice starts from: one, or one for each stage of a script
 * @param runsSeen all executions of the tuning unit that served as evidence, failed ones too
 * @param backtestError the median error of its latest predicted times; null if there were none
 */
public record Recommendation(
    String cluster,
    String unitKey,
    String family,
    String executionEngine,
    Submitter submitter,
    String jobName,
    String user,
    String queue,
    String version,
    Verdict verdict,
    String summary,
    List<Change> changes,
    @Nullable Effect effect,
    @Nullable Estimate fastest,
    List<Withheld> withheld,
    List<StageEffect> stages,
    int runsSeen,
    @Nullable Double backtestError,
    Activity activity)
    implements Serializable {
  /** How the version of a site default begins, once a job has inherited it. */
  public static final String SITE_VERSION = "site-";

  /** From this back-test error on, a saving is too unsure to rank by. The report has it too. */
  private static final double POOR_BACKTEST = 0.25;

  /** The kind of answer. */
  public enum Verdict {
    CHANGE,
    /** The job runs with the changes already. They remain advised, and count as saved. */
    APPLIED,
    /** No safe change gains enough. */
    LEAVE_ALONE,
    /** The policy excludes it. */
    EXCLUDED,
    /** No successful run with a configuration to start from. */
    NO_BASELINE
  }

  /** One setting to change, spelled as the job's engine spells it. */
  public record Change(
      String setting, String current, String recommended, String reason, SetBy setBy)
      implements Serializable {
    public Change(String setting, String current, String recommended, String reason) {
      this(setting, current, recommended, reason, SetBy.SETTING);
    }
  }

  /** Where a new value must go to take effect. */
  public enum SetBy {
    SETTING,
    /** An option of the launcher, such as {@code --executor-memory}, which beats the setting. */
    OPTION,
    /** The program sets the key itself. */
    CODE
  }

  /** A predicted time with its 80% interval, and the container memory used over it. */
  public record Estimate(double seconds, double secondsLow, double secondsHigh, double gbSeconds)
      implements Serializable {}

  /** One run as it is set now, and with the changes. */
  public record Effect(Estimate before, Estimate after) implements Serializable {}

  /**
   * A further gain that safety forbids.
   *
   * @param changes all that would be advised if it were allowed
   * @param risk what could break
   * @param policyLine the line of policy that would allow it
   */
  public record Withheld(List<Change> changes, Estimate after, String risk, String policyLine)
      implements Serializable {
    public Withheld {
      changes = List.copyOf(changes);
    }

    private Withheld rekeyed(String unitKey, String other) {
      return new Withheld(changes, after, risk, policyLine.replace(unitKey, other));
    }
  }

  /**
   * One family of the tuning unit, and the precondition on it.
   *
   * @param jobId the run that the advice starts from
   * @param effect null if that run failed
   * @param minInputBytes the smallest input that the advice is meant for
   * @param maxInputBytes the largest input that the advice is meant for
   */
  public record StageEffect(
      String family, String jobId, @Nullable Effect effect, long minInputBytes, long maxInputBytes)
      implements Serializable {
    private StageEffect rekeyed(String otherFamily) {
      return new StageEffect(otherFamily, jobId, effect, minInputBytes, maxInputBytes);
    }
  }

  public Recommendation {
    changes = List.copyOf(changes);
    withheld = List.copyOf(withheld);
    stages = List.copyOf(stages);
    jobName = UserText.mask(jobName);
    if (changes.isEmpty() == (verdict == Verdict.CHANGE || verdict == Verdict.APPLIED)) {
      throw new IllegalArgumentException(
          "%s: the verdict %s comes with %d changes".formatted(unitKey, verdict, changes.size()));
    }
  }

  /** What is still to be saved in one run. */
  public double gbSecondsSaved() {
    return effect == null || verdict != Verdict.CHANGE
        ? 0
        : effect.before().gbSeconds() - effect.after().gbSeconds();
  }

  /** Whether this run is the baseline of one of its stages. */
  public boolean startsFrom(String jobId) {
    return stages.stream().anyMatch(stage -> stage.jobId().equals(jobId));
  }

  public boolean isSiteDefault() {
    return version.startsWith(SITE_VERSION);
  }

  public Recommendation with(Activity other) {
    return copy(version, verdict, runsSeen, backtestError, other);
  }

  public Recommendation withBacktestError(@Nullable Double error) {
    return copy(version, verdict, runsSeen, error, activity);
  }

  public Recommendation withRunsSeen(int runs) {
    return copy(version, verdict, runs, backtestError, activity);
  }

  public boolean isHardToPredict() {
    return backtestError != null && backtestError >= POOR_BACKTEST;
  }

  public Recommendation applied() {
    return copy(version, Verdict.APPLIED, runsSeen, backtestError, activity);
  }

  /**
   * With the other's version, if both set the same values and both or neither are site defaults.
   */
  public Optional<Recommendation> asVersionOf(Recommendation other) {
    return isSiteDefault() == other.isSiteDefault() && values().equals(other.values())
        ? Optional.of(copy(other.version, verdict, runsSeen, backtestError, activity))
        : Optional.empty();
  }

  private List<String> values() {
    return changes.stream().map(change -> change.setting() + "=" + change.recommended()).toList();
  }

  public Recommendation asSiteDefault() {
    return copy(SITE_VERSION + version, Verdict.APPLIED, runsSeen, backtestError, activity);
  }

  private Recommendation copy(
      String otherVersion,
      Verdict otherVerdict,
      int otherRuns,
      @Nullable Double otherError,
      Activity otherActivity) {
    return new Recommendation(
        cluster,
        unitKey,
        family,
        executionEngine,
        submitter,
        jobName,
        user,
        queue,
        otherVersion,
        otherVerdict,
        summary,
        changes,
        effect,
        fastest,
        withheld,
        stages,
        otherRuns,
        otherError,
        otherActivity);
  }

  /**
   * The same advice, for a job that is now of another cluster or, unless it is a script, has
   * another key.
   */
  public Recommendation rekeyed(String otherCluster, String otherUnitKey) {
    UnaryOperator<String> key = old -> old.equals(unitKey) ? otherUnitKey : old;
    return new Recommendation(
        otherCluster,
        otherUnitKey,
        key.apply(family),
        executionEngine,
        submitter,
        jobName,
        user,
        queue,
        version,
        verdict,
        summary,
        changes,
        effect,
        fastest,
        withheld.stream().map(gain -> gain.rekeyed(unitKey, otherUnitKey)).toList(),
        stages.stream().map(stage -> stage.rekeyed(key.apply(stage.family()))).toList(),
        runsSeen,
        backtestError,
        activity);
  }

  /** Whether the changes are to let a failing job finish, so that nothing is predicted. */
  public boolean isFailureFix() {
    return effect == null && !changes.isEmpty();
  }
}
