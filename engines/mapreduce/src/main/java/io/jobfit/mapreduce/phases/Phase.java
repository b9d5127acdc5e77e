package io.jobfit.mapreduce.phases;

/** The phases of a task, in order. They are the Elastisizer's, with the last spill told apart. */
public enum Phase {
  SETUP,
  READ,
  MAP,
  COLLECT,
  /** The spills made while the map still reads. */
  SPILL,
  /** The spills that end after the map has read its last record. */
  LAST_SPILL,
  /** Fetching map outputs and the merges made meanwhile, without the wait for the last map. */
  SHUFFLE,
  MERGE,
  REDUCE,
  WRITE,
  CLEANUP;

  /** The paper's phase that this one belongs to. */
  public Phase reported() {
    return this == LAST_SPILL ? SPILL : this;
  }
}
