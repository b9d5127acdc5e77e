package io.jobfit.core.safety;

import io.jobfit.core.policy.Permission;
import org.jspecify.annotations.Nullable;

/**
 * A limit that some settings break.
 *
 * @param permission what would lift it; null if nothing does
 */
public record Violation(String why, @Nullable Permission permission) {
  static Violation hard(String why) {
    return new Violation(why, null);
  }

  static Violation without(Permission permission) {
    return new Violation(permission.risk(), permission);
  }
}
