package io.jobfit.core.policy;

import java.io.Serializable;
import java.util.Locale;

/**
 * A kind of change that could fail a job or alter its output, and is advised only if the policy
 * allows it.
 */
public interface Permission extends Serializable {
  /** As its enum constant has it. */
  String name();

  /** Its key in the policy file. */
  default String key() {
    return "allow_" + name().toLowerCase(Locale.ROOT);
  }

  /** What could break, as a sentence. */
  String risk();
}
