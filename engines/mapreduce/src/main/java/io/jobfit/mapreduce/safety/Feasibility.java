package io.jobfit.mapreduce.safety;

import io.jobfit.core.BadInputException;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.cluster.Cluster.Containers;
import io.jobfit.mapreduce.observed.ReducerPlan;
import io.jobfit.mapreduce.observed.Splits;
import io.jobfit.mapreduce.run.Run.Generation;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.Optional;

/** Settings with which a job cannot run at all, or would be another job. */
public final class Feasibility {
  private Feasibility() {}

  /**
   * Checks a user's question.
   *
   * @throws BadInputException if the job cannot run like this
   */
  public static void require(Forecaster job, Question question) {
    Optional<String> objection = newObjection(job, question);
    if (objection.isPresent()) {
      throw new BadInputException(objection.get());
    }
  }

  /** Why the job cannot run as the question has it, if it cannot. */
  public static Optional<String> newObjection(Forecaster job, Question question) {
    Settings settings = job.settings().with(question.changes());
    if (job.splits().cut(settings, question.inputScale()).maps() >= Splits.MOST_MAPS) {
      return Optional.of(
          "That input would take %s maps or more, which is beyond what can be predicted. Ask about less input, or larger splits."
              .formatted(Quantity.plain(Splits.MOST_MAPS)));
    }
    for (TaskType side : TaskType.values()) {
      // New options replace the job's own flags, but not the administrator's.
      String admin = job.observation().conf().text(side.adminOptionsKey());
      double floor = admin == null ? 0 : new JvmOptions(admin).leastHeapMb();
      if (settings.heapMb(side) < Math.min(floor, job.settings().heapMb(side))) {
        return Optional.of(
            "A %s's heap of %s MB is below the %s MB in %s, so no task starts."
                .formatted(
                    side.noun(),
                    Quantity.plain(settings.heapMb(side)),
                    Quantity.plain(floor),
                    side.adminOptionsKey()));
      }
    }
    Optional<String> asked = objection(job, settings, job.cluster(question));
    // The run itself succeeded, so an objection to it only shows that its limits are not known.
    return asked.filter(
        unused -> !asked.equals(objection(job, job.settings(), job.baseline().cluster())));
  }

  /** Why the job cannot run like this, naming the key, if it cannot. */
  public static Optional<String> objection(Forecaster job, Settings settings, Cluster cluster) {
    Generation generation = job.run().generation();
    ReducerPlan reducers = job.reducers();
    boolean mapOnly = reducers.observed() == 0;
    double count = settings.get(Setting.REDUCES);
    boolean planned = job.run().isScriptStage();
    if (!planned && (mapOnly ? count > 0 : count < 1)) {
      return Optional.of(
          "%s cannot go from %d to %s: with reducers and without, a job writes different output."
              .formatted(
                  Setting.REDUCES.key(generation), reducers.observed(), Quantity.plain(count)));
    }
    double maxSplit = settings.get(Setting.SPLIT_MAX_BYTES);
    double leastMaxSplit = job.splits().leastMaxBytes();
    if (maxSplit > 0 && maxSplit < leastMaxSplit) {
      return Optional.of(
          "%s is %s, below the minimum split for a node or rack (%s), so the job cannot be submitted."
              .formatted(
                  Setting.SPLIT_MAX_BYTES.key(generation),
                  Quantity.plain(maxSplit),
                  Quantity.plain(leastMaxSplit)));
    }
    if (!mapOnly && settings.get(Setting.SORT_MB) >= settings.heapMb(TaskType.MAP)) {
      return Optional.of(
          "%s is %s MB, which does not fit in the maps' heap of %s MB. Raise -Xmx in %s."
              .formatted(
                  Setting.SORT_MB.key(generation),
                  Quantity.plain(settings.get(Setting.SORT_MB)),
                  Quantity.plain(settings.heapMb(TaskType.MAP)),
                  Setting.MAP_HEAP_MB.key(generation)));
    }
    double limit = settings.get(Setting.SHUFFLE_LIMIT_PERCENT);
    if (!mapOnly
        && generation == Generation.YARN
        && settings.get(Setting.SHUFFLE_MERGE_PERCENT) <= limit) {
      return Optional.of(
          "%s must exceed %s (%s), or every reducer fails."
              .formatted(
                  Setting.SHUFFLE_MERGE_PERCENT.key(generation),
                  Setting.SHUFFLE_LIMIT_PERCENT.key(generation),
                  Quantity.plain(limit)));
    }
    if (!mapOnly
        && generation == Generation.YARN
        && settings.get(Setting.SHUFFLE_BUFFER_PERCENT) == 0) {
      return Optional.of(
          Setting.SHUFFLE_BUFFER_PERCENT.key(generation)
              + " must be above 0, or every reducer fails.");
    }
    if (cluster.capacity() instanceof Containers yarn && !job.run().uber()) {
      return container(TaskType.MAP, settings, yarn, cluster.nodes())
          .or(
              () ->
                  mapOnly
                      ? Optional.empty()
                      : container(TaskType.REDUCE, settings, yarn, cluster.nodes()));
    }
    return Optional.empty();
  }

  private static Optional<String> container(
      TaskType side, Settings settings, Containers yarn, int nodes) {
    double asked = settings.containerMb(side);
    if (asked <= yarn.mostMb() && yarn.fitting(asked, nodes) > 0) {
      return Optional.empty();
    }
    String key = side.container().key(Generation.YARN);
    return Optional.of(
        asked > yarn.mostMb()
            ? "%s is %s, above yarn.scheduler.maximum-allocation-mb (%d)."
                .formatted(key, Quantity.plain(asked), yarn.mostMb())
            : "%s is %s, and no node of %d MB has capacity for that and the application master."
                .formatted(key, Quantity.plain(asked), yarn.nodeMb()));
  }
}
