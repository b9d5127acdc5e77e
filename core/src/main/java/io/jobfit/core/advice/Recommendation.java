package io.jobfit.core.advice;

import io.jobfit.core.run.Lineage.Engine;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.settings.Setting;
import io.jobfit.core.whatif.Forecast;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do about one family, or one script as a whole. Leaving it alone is an answer too.
 *
 * @param subject the script's key, or the family's if it is no stage of a script
 * @param family the family; for a script, that of its longest stage
 * @param version a hash of the subject and the changes, so equal advice has an equal version
 * @param summary one sentence: what the changes save, or why there are none
 * @param changes empty unless the verdict is {@code CHANGE}
 * @param effect the predicted effect on the whole subject; null when nothing can be predicted
 * @param stages the runs that the advice starts from: one, or one for each stage of a script
 * @param runsSeen all runs of the subject that served as evidence, failed ones too
 * @param runsPerDay how often the subject runs, at least 1 over the days that the history spans
 */
public record Recommendation(
    String cluster,
    String subject,
    String family,
    Engine engine,
    String jobName,
    String user,
    String queue,
    String version,
    Verdict verdict,
    String summary,
    List<Change> changes,
    @Nullable Effect effect,
    List<Withheld> withheld,
    List<Stage> stages,
    int runsSeen,
    double runsPerDay)
    implements Serializable {

  /** The kind of answer. */
  public enum Verdict {
    CHANGE,
    /** No safe change gains enough. */
    LEAVE_ALONE,
    /** The policy excludes it. */
    EXCLUDED,
    /** No successful run with a configuration to start from. */
    NO_BASELINE
  }

  /** One setting to change, spelled as the job's Hadoop spells it. */
  public record Change(String setting, String current, String recommended, String reason)
      implements Serializable {
    Changes after(Changes earlier) {
      return earlier.withTyped(Setting.setBy(setting).get(0), setting, recommended);
    }
  }

  /** A predicted time with its 80% interval, and the container memory held meanwhile. */
  public record Estimate(double seconds, double secondsLow, double secondsHigh, double gbSeconds)
      implements Serializable {
    public static Estimate of(Forecast forecast) {
      return new Estimate(
          forecast.seconds(), forecast.secondsLow(), forecast.secondsHigh(), forecast.gbSeconds());
    }
  }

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
  }

  /**
   * One family of the subject, and the precondition on it.
   *
   * @param jobId its latest successful run
   * @param minInputBytes the smallest input that the advice is meant for
   * @param maxInputBytes the largest input that the advice is meant for
   */
  public record Stage(
      String family, String jobId, Effect effect, long minInputBytes, long maxInputBytes)
      implements Serializable {}

  public Recommendation {
    changes = List.copyOf(changes);
    withheld = List.copyOf(withheld);
    stages = List.copyOf(stages);
    if (changes.isEmpty() == (verdict == Verdict.CHANGE)) {
      throw new IllegalArgumentException(
          "%s: the verdict %s comes with %d changes".formatted(subject, verdict, changes.size()));
    }
  }

  /** The changes, as the model takes them. */
  public Changes asChanges() {
    Changes all = Changes.NONE;
    for (Change change : changes) {
      all = change.after(all);
    }
    return all;
  }

  /** Container memory that the changes free in a day, which ranks recommendations. */
  public double gbHoursSavedPerDay() {
    return effect == null
        ? 0
        : (effect.before().gbSeconds() - effect.after().gbSeconds()) * runsPerDay / 3600;
  }
}
