package io.jobfit.dag.model;

/**
 * A task's time by cause, in milliseconds.
 *
 * @param overheadMs what a task takes however little it reads
 * @param dataMs what grows with its data, garbage collection included
 * @param warmUpMs its share of starting JVMs, loading the stage's code and compiling it
 * @param cacheMissMs computing or reading again what the cache could not hold
 */
public record TaskTime(
    double overheadMs,
    double dataMs,
    double warmUpMs,
    double fetchWaitMs,
    double spillMs,
    double cacheMissMs) {
  public double totalMs() {
    return overheadMs + dataMs + warmUpMs + fetchWaitMs + spillMs + cacheMissMs;
  }

  /** On a core that takes so many times as long. */
  TaskTime slowed(double by) {
    return new TaskTime(overheadMs, dataMs * by, warmUpMs, fetchWaitMs, spillMs * by, cacheMissMs);
  }
}
