package io.jobfit.dag.engine;

import io.jobfit.dag.model.DagSettings;

/** How a real or hypothetical run is set. */
public interface Submission {
  Submission with(Overrides values);

  /** The value that a key was given; empty if it has its default. */
  String text(String key);

  /** Whether this value is in effect, however it is written. */
  boolean has(String key, String value);

  DagSettings forModel();

  /** Of each executor. */
  int cores();

  /** What each executor asks for. */
  int containerMb();

  /** That, as the scheduler rounds it. */
  int grantedMb();

  /** What the cluster gives it beside its executors. */
  int masterMb();
}
