package io.jobfit.core.findings;

import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.run.Failure;

/**
 * How a cause of failure is described, and how to fix it.
 *
 * @param phrase follows the word "failed"
 */
public record FailureCause(String phrase, FixType fixType, String remedy) {
  public static FailureCause of(Failure cause) {
    return switch (cause) {
      case MEMORY ->
          new FailureCause(
              "for lack of memory",
              FixType.SETTING,
              "Give the tasks a larger container and heap, or smaller buffers.");
      case DISK ->
          new FailureCause(
              "for lack of disk",
              FixType.SETTING,
              "Compress the maps' output, or spread it over more reducers.");
      case QUOTA ->
          new FailureCause(
              "on a full quota",
              FixType.CLUSTER,
              "Free space or files in the folder that it writes to, or raise the quota.");
      case PERMISSION ->
          new FailureCause(
              "on a denied permission", FixType.CLUSTER, "Check what its user may read and write.");
      case LOST_OUTPUT ->
          new FailureCause(
              "when a map's output could not be fetched",
              FixType.CLUSTER,
              "Check the disks, the network and the shuffle service of the map's node.");
      case LOST_NODE ->
          new FailureCause(
              "on a node that was lost",
              FixType.CLUSTER,
              "The ResourceManager's log says why the node was lost.");
      case PREEMPTED ->
          new FailureCause(
              "by preemption",
              FixType.CLUSTER,
              "Give its queue a larger guaranteed share, or run it at a quieter time.");
      case TIMEOUT ->
          new FailureCause(
              "by reporting no progress for too long",
              FixType.UNKNOWN,
              "Read the thread dump in the log of a failed attempt.");
      case NETWORK ->
          new FailureCause(
              "when HDFS or another service did not answer",
              FixType.CLUSTER,
              "The log of a failed attempt names the service.");
      case BAD_INPUT ->
          new FailureCause(
              "on a file that was missing, cut short or corrupt",
              FixType.DATA,
              "The log of a failed attempt names its input.");
      case EXCEPTION ->
          new FailureCause(
              "with an exception",
              FixType.CODE,
              "Read the stack trace in the log of a failed attempt.");
      case OTHER, NONE ->
          new FailureCause(
              "for an unknown cause",
              FixType.UNKNOWN,
              "The history does not say why. Read the log of a failed attempt.");
    };
  }
}
