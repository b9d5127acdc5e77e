package io.jobfit.publish.table;

import io.jobfit.core.advice.Activity;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.cost.Accounts;
import java.io.Serializable;
import java.util.Comparator;

/** Orders answers by what the memory that they would free in a day is worth, most first. */
public enum Ranking {
  SAVING,
  WITHHELD;

  /** Below what any advice could cost in a day. */
  private static final double LAST = -1e9;

  double gain(Recommendation advice) {
    return gbSeconds(advice) * advice.activity().expectedPerDay() / 3600;
  }

  /**
   * The gain, which puts any job that is not known to recur behind all that are, by what one run
   * would save. Jobs that are hard to predict come after the others, in the same order.
   */
  double rank(Recommendation advice, Accounts accounts) {
    double weight = accounts.weight(advice.cluster());
    double rank =
        advice.activity().recurrence() == Activity.Recurrence.RECURRING
            ? gain(advice) * weight
            : LAST + gbSeconds(advice) / 3600 * weight;
    return advice.isHardToPredict() ? 2 * LAST + rank : rank;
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

  public Comparator<Recommendation> at(Accounts accounts) {
    return (Comparator<Recommendation> & Serializable)
        (a, b) -> {
          int byGain = Double.compare(rank(b, accounts), rank(a, accounts));
          return byGain != 0 ? byGain : key(a).compareTo(key(b));
        };
  }
}
