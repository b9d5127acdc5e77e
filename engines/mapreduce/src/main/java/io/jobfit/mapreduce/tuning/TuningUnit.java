package io.jobfit.mapreduce.tuning;

import io.jobfit.core.policy.Permission;
import io.jobfit.mapreduce.cluster.Cluster;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import io.jobfit.mapreduce.settings.Settings;
import io.jobfit.mapreduce.settings.TaskType;
import io.jobfit.mapreduce.whatif.Prediction;
import io.jobfit.mapreduce.whatif.Question;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * What is tuned as one: a job, or all stages of a script, since a {@code SET} reaches every stage.
 *
 * @param stages the longest first
 * @param question the input and the cluster to tune for
 * @param allStagesKnown false if the script may have stages that were never seen to succeed
 */
public record TuningUnit(List<StageModel> stages, Question question, boolean allStagesKnown) {
  public TuningUnit {
    stages =
        stages.stream()
            .sorted(
                Comparator.comparingDouble(
                        (StageModel stage) -> -stage.weight() * stage.job().observation().seconds())
                    .thenComparing(stage -> stage.run().family()))
            .toList();
  }

  public StageModel longestStage() {
    return stages.get(0);
  }

  public boolean isScript() {
    return longestStage().run().isScriptStage();
  }

  public Cluster cluster() {
    return longestStage().job().cluster(question);
  }

  double inputScale() {
    return question.inputScale();
  }

  /** A stage's settings as the question has them, and then with these changes. */
  public Settings settings(StageModel stage, Changes changes) {
    return stage.job().settings().with(question.changes()).with(changes);
  }

  /** A stage with these changes, by its baseline's model alone. */
  public Prediction predict(StageModel stage, Changes changes) {
    return stage.job().predict(settings(stage, changes), inputScale(), cluster());
  }

  boolean locks(Setting setting) {
    return stages.stream().anyMatch(stage -> stage.limits().locks(setting));
  }

  /** Whether the changes keep within every limit that can be judged without a prediction. */
  public boolean permits(Changes changes, Set<Permission> allowed) {
    Cluster cluster = cluster();
    for (StageModel stage : stages) {
      if (stage
          .limits()
          .check(settings(stage, changes), inputScale(), cluster, allowed)
          .isPresent()) {
        return false;
      }
    }
    return allStagesKnown || sparesUnseenStages(changes);
  }

  /** Nothing is known of an unseen stage's memory, so it keeps all the slack that it has. */
  private boolean sparesUnseenStages(Changes changes) {
    Settings before = settings(longestStage(), Changes.NONE);
    Settings after = before.with(changes);
    for (TaskType side : TaskType.values()) {
      if (after.hasLessMemoryThan(before, side)) {
        return false;
      }
    }
    for (Setting setting :
        List.of(Setting.SORT_MB, Setting.REDUCE_BUFFER_PERCENT, Setting.SHUFFLE_BUFFER_PERCENT)) {
      if (after.get(setting) > before.get(setting)) {
        return false;
      }
    }
    return longestStage().job().splits().cut(after, 1).taskScale()
        <= longestStage().job().splits().cut(before, 1).taskScale();
  }
}
