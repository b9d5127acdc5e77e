package io.jobfit.mapreduce;

import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterContext;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.whatif.WhatIf;
import io.jobfit.mapreduce.cluster.NodeSpeedRatio;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.observed.StatisticOverrides;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.reader.MapReduceLogReader;
import io.jobfit.mapreduce.relative.NodeMove;
import io.jobfit.mapreduce.relative.NodeMoves;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.safety.Feasibility;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.MistypedKeys;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Forecaster;
import io.jobfit.mapreduce.whatif.Question;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a what-if as a question about one MapReduce job. */
public final class WhatIfTranslator {
  private WhatIfTranslator() {}

  /**
   * Tells {@code warn} what is ignored or assumed.
   *
   * @throws BadInputException if the job cannot run so
   */
  public static Question of(
      WhatIf asked, Forecaster job, ClusterContext context, Consumer<String> warn) {
    Run run = job.run();
    WhatIf.ConfFile conf = asked.conf();
    Changes changes = conf == null ? Changes.NONE : fromConf(conf, run);
    asked.settings().forEach(setting -> check(setting.getKey(), run, warn));
    ClusterSpec target = asked.target();
    NodeSpeedRatio speedRatio = NodeSpeedRatio.same();
    WhatIf.OtherNodes other = asked.otherNodes();
    if (other != null) {
      NodeMove move = NodeMoves.of(job, context, other.type(), other.evidence());
      warn.accept(
          "Costs on %s are from %s. %s"
              .formatted(
                  other.type().name(), move.evidence().label(), String.join(" ", move.assumed()))
              .strip());
      // A target's file wins over the catalogue.
      target = target == null ? move.target() : target.over(move.target());
      speedRatio = move.speedRatio();
    }
    Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
    asked.statistics().forEach((name, value) -> statistics.put(Statistic.valueOf(name), value));
    Question question =
        new Question(
            changes.withTyped(asked.settings()),
            asked.inputScale(),
            target,
            asked.nodes(),
            statistics.isEmpty() ? StatisticOverrides.NONE : new StatisticOverrides(statistics),
            speedRatio);
    Feasibility.require(job, question);
    return question;
  }

  private static Changes fromConf(WhatIf.ConfFile file, Run run) {
    JobConf whole = MapReduceLogReader.readConf(file.path(), file.files());
    try {
      return Changes.ofWhole(whole, run.generation());
    } catch (BadInputException e) {
      throw new BadInputException(file.path() + ": " + e.getMessage(), e);
    }
  }

  private static void check(String key, Run run, Consumer<String> warn) {
    if (Setting.setBy(key).isEmpty()) {
      MistypedKeys.refuse("-D", List.of(key));
      warn.accept(key + " is not modelled, and changes nothing in the answer.");
    }
    for (TaskType side : TaskType.values()) {
      String effective = Changes.keyIn(Observation.confOf(run), side.container(), run.generation());
      if (key.equals(side.container().key(run.generation()))
          && effective != null
          && !effective.equals(key)) {
        throw new BadInputException(
            "%s has no effect on this job, since %s overrides it. Set that one."
                .formatted(key, effective));
      }
    }
  }
}
