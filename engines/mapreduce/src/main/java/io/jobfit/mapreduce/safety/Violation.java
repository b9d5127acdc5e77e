package io.jobfit.mapreduce.safety;

/** A limit that some settings break. */
public record Violation(String why) {
  static Violation hard(String why) {
    return new Violation(why);
  }

  static Violation without(RiskyChange permission) {
    return new Violation(permission.risk());
  }
}
