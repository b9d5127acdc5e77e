package io.jobfit.core.advice;

import static io.jobfit.core.text.Quantity.percent;
import static io.jobfit.core.text.Quantity.seconds;

import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.engine.FittedJob;
import io.jobfit.core.policy.Policy;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences that sum up a recommendation. */
final class Summaries {
  private Summaries() {}

  static String of(Effect effect) {
    double memory = effect.after().gbSeconds() / effect.before().gbSeconds();
    return "Would take %s (%s to %s) instead of %s, and use %s %s memory over its run."
        .formatted(
            seconds(effect.after().seconds()),
            seconds(effect.after().secondsLow()),
            seconds(effect.after().secondsHigh()),
            seconds(effect.before().seconds()),
            percent(Math.abs(1 - memory)),
            memory <= 1 ? "less" : "more");
  }

  /** What follows the summary: a faster alternative, and the job's notes. */
  static String remarks(FittedJob<?> job, Estimate advised, @Nullable Estimate fastest) {
    return Stream.concat(
            Stream.ofNullable(fastest).map(faster -> faster(advised, faster)), job.notes().stream())
        .map(sentence -> " " + sentence)
        .collect(Collectors.joining());
  }

  private static String faster(Estimate advised, Estimate fastest) {
    double memory = fastest.gbSeconds() / advised.gbSeconds();
    return String.format(
        Locale.ROOT,
        "With the objective \"time\" it would run %.1f times as fast, in %s, and use %s %s memory.",
        advised.seconds() / fastest.seconds(),
        seconds(fastest.seconds()),
        percent(Math.abs(memory - 1)),
        memory < 1 ? "less" : "more");
  }

  static String whyNoChange(double gain, Policy policy) {
    if (gain < 0.005) {
      return "No safe change improves it.";
    }
    return gain < policy.minGain()
        ? "The best safe change gains %s, below the policy's minimum of %s."
            .formatted(percent(Math.floor(gain * 100) / 100), percent(policy.minGain()))
        : "The best safe change gains %s, which is less than its runs vary."
            .formatted(percent(gain));
  }
}
