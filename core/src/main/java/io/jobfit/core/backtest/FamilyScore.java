package io.jobfit.core.backtest;

import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.whatif.Calibration;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How well the times of a family's latest runs were predicted from the runs before them.
 *
 * @param unitKey the script's key, or the family's if it is no stage of a script
 */
public record FamilyScore(
    String cluster, String unitKey, String family, String jobName, Score score)
    implements Serializable {

  /**
   * One for each family among the runs of a tuning unit that has a trial. Its intervals are those
   * that the other units give.
   */
  public static List<FamilyScore> of(Backtest<?> backtest, int trialsPerFamily) {
    Map<String, JobRun> latest = new TreeMap<>();
    backtest.runs().stream()
        .sorted(JobRun.OLDEST_FIRST)
        .forEach(run -> latest.put(run.family(), run));
    List<Trial> trials = backtest.latest(trialsPerFamily);
    Calibration calibration = backtest.calibration();
    List<FamilyScore> scores = new ArrayList<>();
    latest.forEach(
        (family, run) ->
            Score.of(
                    trials.stream()
                        .filter(trial -> trial.family().equals(family))
                        .map(trial -> trial.scaled(calibration.without(run.unitKey())))
                        .toList(),
                    Measure.SECONDS)
                .map(
                    score ->
                        new FamilyScore(run.cluster(), run.unitKey(), family, run.name(), score))
                .ifPresent(scores::add));
    return scores;
  }
}
