package io.jobfit.tez;

import static io.jobfit.tez.run.TezSetting.BYTES_PER_REDUCER;
import static io.jobfit.tez.run.TezSetting.CONTAINER_MB;
import static io.jobfit.tez.run.TezSetting.JAVA_OPTIONS;
import static io.jobfit.tez.run.TezSetting.MAP_JOIN_BYTES;
import static io.jobfit.tez.run.TezSetting.MAX_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.MIN_GROUP_BYTES;
import static io.jobfit.tez.run.TezSetting.REUSE;
import static io.jobfit.tez.run.TezSetting.SORT_MB;

import io.jobfit.core.findings.FailureCause;
import io.jobfit.core.findings.Finding.FixType;
import io.jobfit.core.run.Failure;
import io.jobfit.dag.findings.Fault;
import io.jobfit.dag.findings.Remedies;
import io.jobfit.dag.run.Stage;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import org.jspecify.annotations.Nullable;

/** What to do about a query's faults, given how it is set. */
record TezRemedies(TezSettings settings) implements Remedies {
  private static final String CONTAINER =
      CONTAINER_MB.key() + ", with any -Xmx in " + JAVA_OPTIONS.key();

  @Override
  public Remedy of(Fault fault, @Nullable Stage stage) {
    Stage.Partitioning partitioning =
        stage == null ? Stage.Partitioning.FIXED : stage.partitioning();
    return switch (fault) {
      case DATA_SKEW ->
          new Remedy(
              FixType.DATA,
              partitioning == Stage.Partitioning.FILE_SPLITS
                  ? "Store the table as files of like size that can be split, such as ORC."
                  : "Filter or salt the hot key, or try hive.groupby.skewindata. A small side of a"
                      + " join can be a map join.");
      case TIME_SKEW ->
          new Remedy(
              FixType.UNKNOWN,
              "Look in that task's log for costly rows or a slow function. If it is another task"
                  + " each night, try tez.am.speculation.enabled.");
      case SPILLS -> setting("Raise " + SORT_MB.key() + ", within the heap.");
      case GARBAGE_COLLECTION, CACHE_OVERFLOW ->
          setting("Raise " + CONTAINER + ", or lower " + MAP_JOIN_BYTES.key() + ".");
      case TOO_MANY_PARTITIONS -> tasks(partitioning, "Raise", MIN_GROUP_BYTES);
      case TOO_FEW_PARTITIONS -> tasks(partitioning, "Lower", MAX_GROUP_BYTES);
      case SMALL_FILES ->
          new Remedy(
              FixType.DATA, "Compact the table, and have its writer set hive.merge.tezfiles.");
      case IDLE_EXECUTORS ->
          setting(
              settings.reuses()
                  ? "Lower tez.am.container.idle.release-timeout-max.millis and"
                      + " tez.am.session.min.held-containers, in a new session."
                  : "Its containers spend that time on starting. Set "
                      + REUSE.key()
                      + "=true, in a new session.");
      case DRIVER_BOUND ->
          new Remedy(
              FixType.DATA,
              "Its master lists files and computes splits then. Read fewer partitions, or compact"
                  + " the table.");
      case IDLE_MEMORY -> setting("Lower " + CONTAINER + ".");
      case SLOW_NODE ->
          new Remedy(FixType.CLUSTER, "Check those nodes' disks, network and other work.");
    };
  }

  @Override
  public Remedy of(Failure cause) {
    return switch (cause) {
      case MEMORY ->
          setting(
              "Raise "
                  + CONTAINER
                  + ". If a map join ran out, lower "
                  + MAP_JOIN_BYTES.key()
                  + ". If the master did, raise tez.am.resource.memory.mb.");
      case DISK ->
          setting(
              "Lower " + BYTES_PER_REDUCER.key() + ", or give YARN's local folders more space.");
      default -> new Remedy(FailureCause.of(cause).fixType(), FailureCause.of(cause).remedy());
    };
  }

  private static Remedy setting(String text) {
    return new Remedy(FixType.SETTING, text);
  }

  private static Remedy tasks(Stage.Partitioning partitioning, String verb, TezSetting bound) {
    return partitioning == Stage.Partitioning.FIXED || partitioning == Stage.Partitioning.INPUT_SIZE
        ? new Remedy(
            FixType.CODE,
            "The count comes from an order or a total, from buckets, from mapreduce.job.reduces, or"
                + " from Hive's statistics, which ANALYZE TABLE renews.")
        : setting(
            verb
                + " "
                + (partitioning == Stage.Partitioning.FILE_SPLITS ? bound : BYTES_PER_REDUCER).key()
                + ".");
  }
}
