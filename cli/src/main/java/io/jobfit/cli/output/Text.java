package io.jobfit.cli.output;

import io.jobfit.core.advice.Recommendation.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers and names as people read them. */
public final class Text {
  private Text() {}

  /** Three significant digits, or all those before the point. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return Math.abs(value) >= 1000
        ? String.format(Locale.ROOT, "%,.0f", value)
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Such as {@code 195 s (170 to 226)}. */
  static String seconds(Estimate estimate) {
    return "%s s (%s to %s)"
        .formatted(
            number(estimate.seconds()),
            number(estimate.secondsLow()),
            number(estimate.secondsHigh()));
  }

  /** Such as {@code 1 run} or {@code 1,200 runs}. */
  public static String count(long count, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
  }

  /** Job names and paths come from other people, and must not steer the terminal. */
  public static String plain(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  public static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
