package io.jobfit.spark.settings;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** How Spark reads and writes a kind of value. A number without a suffix is in the unit itself. */
public enum Unit {
  COUNT("a whole number"),
  MB("a whole size such as 512m or 4g"),
  BYTES("a whole size such as 128m"),
  SECONDS("a whole time such as 60s or 2min"),
  FRACTION("a number from 0 to 1"),
  FACTOR("a number such as 0.1"),
  /** True is 1, and false is 0. */
  FLAG("true or false");

  private static final int MOST_DIGITS = 18;
  private static final Set<String> SIZE_SUFFIXES =
      Set.of("b", "k", "kb", "m", "mb", "g", "gb", "t", "tb", "p", "pb");
  private static final Pattern DECIMAL = Pattern.compile("\\d{1,3}(?:\\.\\d{0,20})?|\\.\\d{1,20}");
  private static final String SIZES = "bkmgtp";
  private static final Map<String, Double> SECONDS_IN =
      Map.of(
          "", 1.0, "us", 1e-6, "ms", 1e-3, "s", 1.0, "m", 60.0, "min", 60.0, "h", 3600.0, "d",
          86400.0);

  private final String expected;

  Unit(String expected) {
    this.expected = expected;
  }

  public String expected() {
    return expected;
  }

  /** Empty if Spark would reject the text. */
  public OptionalDouble parse(String text) {
    String value = text.strip().toLowerCase(Locale.ROOT);
    double parsed =
        switch (this) {
          case FLAG -> value.equals("true") ? 1 : value.equals("false") ? 0 : Double.NaN;
          case FRACTION, FACTOR ->
              DECIMAL.matcher(value).matches() ? Double.parseDouble(value) : Double.NaN;
          case COUNT, MB, BYTES, SECONDS -> whole(value);
        };
    double most = this == FRACTION ? 1 : this == COUNT || this == MB ? Integer.MAX_VALUE : 0x1p63;
    return parsed <= most ? OptionalDouble.of(parsed) : OptionalDouble.empty();
  }

  /** A search reads its settings thousands of times, which is too often for a pattern. */
  private double whole(String value) {
    int digits = 0;
    while (digits < value.length() && value.charAt(digits) >= '0' && value.charAt(digits) <= '9') {
      digits++;
    }
    if (digits == 0 || digits > MOST_DIGITS) {
      return Double.NaN;
    }
    double number = (double) Long.parseLong(value, 0, digits, 10);
    String suffix = value.substring(digits);
    if (this == SECONDS) {
      return Math.floor(number * SECONDS_IN.getOrDefault(suffix, Double.NaN));
    }
    if (suffix.isEmpty()) {
      return number;
    }
    return this != COUNT && SIZE_SUFFIXES.contains(suffix)
        ? Math.floor(
            Math.scalb(number, 10 * (SIZES.indexOf(suffix.charAt(0)) - (this == MB ? 2 : 0))))
        : Double.NaN;
  }

  /** As a user would write it. */
  public String format(double value) {
    long whole = Math.round(value);
    return switch (this) {
      case COUNT -> Long.toString(whole);
      case MB -> size(whole, 2);
      case BYTES -> size(whole, 0);
      case SECONDS -> whole + "s";
      case FRACTION, FACTOR -> Double.toString(Math.round(value * 1000) / 1000.0);
      case FLAG -> Boolean.toString(value != 0);
    };
  }

  private static String size(long amount, int power) {
    return amount != 0 && amount % 1024 == 0 && power < SIZES.length() - 1
        ? size(amount / 1024, power + 1)
        : amount + SIZES.substring(power, power + 1);
  }
}
