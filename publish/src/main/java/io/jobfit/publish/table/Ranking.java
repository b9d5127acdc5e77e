package io.jobfit.publish.table;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import java.util.Comparator;

/** Orders answers by the container memory that they would free in a day, most first. */
public enum Ranking implements Comparator<Recommendation> {
  SAVING,
  WITHHELD;

  /** Below the GB-hours that any advice could cost in a day. */
  private static final double LAST = -1e9;

  double gain(Recommendation advice) {
    return gbSeconds(advice) * advice.activity().expectedPerDay() / 3600;
  }

  /**
   * The gain, which puts any job that is not known to recur behind all that are, by what one run
   * would save.
   */
  double rank(Recommendation advice) {
    return advice.activity().recurrence() == Activity.Recurrence.RECURRING
        ? gain(advice)
        : LAST + gbSeconds(advice) / 3600;
  }

  private double gbSeconds(Recommendation advice) {
    Effect effect = advice.effect();
    if (this == SAVING || effect == null) {
      return advice.gbSecondsSaved();
    }
    return advice.withheld().stream()
        .mapToDouble(withheld -> effect.after().gbSeconds() - withheld.after().gbSeconds())
        .max()
        .orElse(0);
  }

  /** Settles ties, so that the order is the same every night. */
  public static String key(Recommendation advice) {
    return advice.cluster() + "\0" + advice.unitKey() + "\0";
  }

  @Override
  public int compare(Recommendation a, Recommendation b) {
    int byGain = Double.compare(rank(b), rank(a));
    return byGain != 0 ? byGain : key(a).compareTo(key(b));
  }
}
