package io.jobfit.publish;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Verdict;
import java.util.Comparator;

/** Orders answers by the container memory that they would free in a day, most first. */
enum Ranking implements Comparator<Recommendation> {
  SAVING,
  WITHHELD;

  double gain(Recommendation advice) {
    Effect effect = advice.effect();
    if (this == SAVING || effect == null) {
      return advice.verdict() == Verdict.CHANGE ? advice.gbHoursSavedPerDay() : 0;
    }
    return advice.withheld().stream()
            .mapToDouble(withheld -> effect.after().gbSeconds() - withheld.after().gbSeconds())
            .max()
            .orElse(0)
        * advice.runsPerDay()
        / 3600;
  }

  /** Settles ties, so that the order is the same every night. */
  static String key(Recommendation advice) {
    return advice.cluster() + "\0" + advice.subject() + "\0";
  }

  @Override
  public int compare(Recommendation a, Recommendation b) {
    int byGain = Double.compare(gain(b), gain(a));
    return byGain != 0 ? byGain : key(a).compareTo(key(b));
  }
}
