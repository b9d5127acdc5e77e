package io.jobfit.mapreduce.safety;

import io.jobfit.core.run.RunStatus;
import io.jobfit.core.run.Submitter;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.run.Lineage.Trait;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** When another reducer count could change what a job writes. */
final class ReducerLimits {
  /** These hash the key, so nothing can rely on which reducer gets it. */
  private static final Set<String> PLAIN_PARTITIONERS =
      Set.of(
          "",
          "org.apache.hadoop.mapred.lib.HashPartitioner",
          "org.apache.hadoop.mapreduce.lib.partition.HashPartitioner",
          "org.apache.hadoop.hive.ql.io.DefaultHivePartitioner",
          "org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.partitioners.SecondaryKeyPartitioner");

  private final Forecaster job;
  private final boolean onlyEverOne;
  private final boolean partitioned;
  private final boolean writesTable;
  private final boolean setInCode;

  ReducerLimits(Forecaster job, List<Run> family, List<Run> script) {
    Observation observed = job.observation();
    this.job = job;
    // Hive knows which stages need one reducer, so a count that it was forced to may change.
    boolean forcedOnHive =
        observed.run().submitter() == Submitter.HIVE
            && job.reducers().cause() == ReducerPlan.Cause.FORCED
            && !observed.run().has(Trait.PER_REDUCER);
    this.onlyEverOne =
        !forcedOnHive
            && observed.run().reduces() == 1
            && family.stream()
                .noneMatch(run -> run.status() == RunStatus.SUCCEEDED && run.reduces() > 1);
    String partitioner =
        observed.className(
            TaskType.MAP,
            "mapred.partitioner.class",
            "mapreduce.job.partitioner.class",
            "mapreduce.partitioner.class");
    this.partitioned =
        !PLAIN_PARTITIONERS.contains(partitioner)
            || outputDependsOnTasks(observed, TaskType.REDUCE);

    this.setInCode = LockedSettings.isSetInCode(observed, Setting.REDUCES);
    this.writesTable =
        script.stream()
            .anyMatch(
                run ->
                    run.submitter() == Submitter.HIVE
                        && (ReducerPlan.writesTable(run) || run.has(Trait.WRITES_TABLE)));
  }

  /** Map files are looked up by their count, and each writer adds load to a database. */
  static boolean outputDependsOnTasks(Observation observed, TaskType writers) {
    String format =
        observed.className(
                writers,
                "mapred.output.format.class",
                "mapreduce.job.outputformat.class",
                "mapreduce.outputformat.class")
            + observed.conf().text("mapreduce.output.lazyoutputformat.outputformat");
    return Stream.of("MapFile", "HFile", "TableOutput", "DBOutput", "sqoop")
        .anyMatch(format::contains);
  }

  /** The permissions that these settings would take. */
  Set<RiskyChange> needs(Settings settings, double inputScale) {
    Set<RiskyChange> needs = EnumSet.noneOf(RiskyChange.class);
    double forced = settings.get(Setting.REDUCES);
    if (writesTable && forced != job.settings().get(Setting.REDUCES)) {
      needs.add(RiskyChange.FORCED_REDUCERS_ON_WRITE);
    }
    if (job.reducers().count(settings, inputScale)
        != job.reducers().count(job.settings(), inputScale)) {
      if (onlyEverOne) {
        needs.add(RiskyChange.SINGLE_REDUCER_CHANGE);
      }
      if (partitioned) {
        needs.add(RiskyChange.PARTITIONED_REDUCER_CHANGE);
      }
      // Whoever allows one of those has vouched for the job's readers.
      if (setInCode && !onlyEverOne && !partitioned) {
        needs.add(RiskyChange.CODED_REDUCER_CHANGE);
      }
    }
    return needs;
  }
}
