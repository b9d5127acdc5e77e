package io.jobfit.cli.doctor;

import io.jobfit.contract.UserText;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a night needs.
 *
 * @param remedy what to do about a failure. For a check that passed, what would give better advice,
 *     or null
 */
public record Check(String name, boolean passed, String detail, @Nullable String remedy) {
  public Check {
    detail = UserText.withoutLogins(detail);
  }

  public static Check passed(String name, String detail) {
    return new Check(name, true, detail, null);
  }

  static Check tip(String name, String detail, String remedy) {
    return new Check(name, true, detail, remedy);
  }

  static Check failed(String name, String detail, String remedy) {
    return new Check(name, false, detail, remedy);
  }
}
