package io.jobfit.core.policy;

import java.io.Serializable;

/**
 * A kind of change that could fail a job or alter its output, and is advised only if the policy
 * allows it.
 */
public interface Permission extends Serializable {
  /** Its key in the policy file. */
  String key();

  /** What could break, as a sentence. */
  String risk();
}
