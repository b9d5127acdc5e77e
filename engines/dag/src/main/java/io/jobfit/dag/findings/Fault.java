package io.jobfit.dag.findings;

import io.jobfit.core.findings.Finding.FindingType;

/** A fault of one run's stages or executors. */
public enum Fault {
  DATA_SKEW(FindingType.DATA_SKEW),
  TIME_SKEW(FindingType.TIME_SKEW),
  SPILLS(FindingType.SPILLS),
  GARBAGE_COLLECTION(FindingType.GARBAGE_COLLECTION),
  TOO_MANY_PARTITIONS(FindingType.TINY_TASKS),
  TOO_FEW_PARTITIONS(FindingType.HUGE_TASKS),
  SMALL_FILES(FindingType.SMALL_FILES),
  IDLE_EXECUTORS(FindingType.IDLE_EXECUTORS),
  DRIVER_BOUND(FindingType.DRIVER_BOUND),
  IDLE_MEMORY(FindingType.IDLE_MEMORY),
  CACHE_OVERFLOW(FindingType.CACHE_OVERFLOW),
  SLOW_NODE(FindingType.SLOW_NODE);

  final FindingType kind;

  Fault(FindingType kind) {
    this.kind = kind;
  }
}
