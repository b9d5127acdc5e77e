package io.jobfit.tez.history;

import io.jobfit.core.run.Failure;

/** One of a session's containers. A time that its events do not show is 0. */
final class Container {
  final String id;
  long launchMs;
  long stopMs;
  long lastUseMs;
  int exitStatus;
  String host = "";

  /** As the first DAG that had it asked for; 0 until that is known. */
  int mb;

  private boolean guessed;

  Container(String id) {
    this.id = id;
  }

  /** A task ran in it then. */
  void claim(long fromMs, long toMs) {
    lastUseMs = Math.max(lastUseMs, toMs);
    guessed |= launchMs == 0;
    if (guessed) {
      launchMs = launchMs == 0 ? fromMs : Math.min(launchMs, fromMs);
      stopMs = Math.max(stopMs, toMs);
    }
  }

  long heldMs(long fromMs, long toMs) {
    return Math.max(0, Math.min(toMs, stopMs) - Math.max(fromMs, launchMs));
  }

  /** By YARN's ContainerExitStatus. */
  Failure loss() {
    return switch (exitStatus) {
      case -101 -> Failure.DISK;
      case -102 -> Failure.PREEMPTED;
      case -103, -104 -> Failure.MEMORY;
      default -> Failure.NONE;
    };
  }
}
