package io.jobfit.core.backtest;

import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.Reading;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.observed.Observation;
import io.jobfit.core.run.Counter;
import io.jobfit.core.run.Run;
import io.jobfit.core.settings.Changes;
import io.jobfit.core.whatif.FittedModels;
import io.jobfit.core.whatif.Forecast;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.Prediction;
import io.jobfit.core.whatif.Question;
import io.jobfit.core.whatif.Survey;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Predicts real runs from other runs. Of the run that is predicted, only what is known at
 * submission is used: its settings and the size and file count of its input.
 */
public final class Backtest {
  private static final int MOST_TRIALS_PER_FAMILY = 30;

  private Backtest() {}

  /** Each of a family's latest runs, from the runs before it, as a nightly run would have. */
  public static List<Trial> fromEarlierRuns(List<Run> runs, Site site) {
    return fromEarlierRuns(runs, site, MOST_TRIALS_PER_FAMILY);
  }

  static List<Trial> fromEarlierRuns(List<Run> runs, Site site, int trialsPerFamily) {
    // The site's typical costs were fitted to these very runs, so only its nodes are used.
    FittedModels nodesOnly =
        new FittedModels(new Site(site.spec(), site.evidence().withoutCosts()));
    List<Trial> trials = new ArrayList<>();
    for (List<Observation> family : families(runs)) {
      for (int i = Math.max(1, family.size() - trialsPerFamily); i < family.size(); i++) {
        Run run = family.get(i).run();
        // Nothing follows for a full day from an empty one.
        if ((family.get(i).inputRecords() == 0) != (family.get(i - 1).inputRecords() == 0)) {
          continue;
        }
        List<Run> earlier =
            runs.stream().filter(other -> Run.OLDEST_FIRST.compare(other, run) < 0).toList();
        trials.add(
            trial(new Forecaster(family.get(i - 1).run(), earlier, nodesOnly), family.get(i)));
      }
    }
    return trials;
  }

  /** Each run from each other run of its family, with nothing but that run's files. */
  public static List<Trial> fromOneRun(List<Run> runs, ClusterSpec cluster) {
    List<Trial> trials = new ArrayList<>();
    for (List<Observation> all : families(runs)) {
      List<Observation> family =
          all.subList(Math.max(0, all.size() - MOST_TRIALS_PER_FAMILY), all.size());
      for (Observation source : family) {
        Run run = source.run();
        Forecaster job = new Forecaster(run, List.of(run), new Site(cluster, Survey.of(run)));
        family.stream()
            .filter(target -> !target.run().jobId().equals(run.jobId()))
            .forEach(target -> trials.add(trial(job, target)));
      }
    }
    return trials;
  }

  private static Iterable<List<Observation>> families(List<Run> runs) {
    return runs.stream()
        .filter(run -> run.conf() != null && run.purpose() == Run.Purpose.PRODUCTION)
        .sorted(Run.OLDEST_FIRST)
        .flatMap(run -> Observation.of(run).stream())
        .collect(
            Collectors.groupingBy(
                seen -> seen.run().family() + (seen.run().reduces() == 0 ? " map-only" : ""),
                TreeMap::new,
                Collectors.toList()))
        .values();
  }

  private static Trial trial(Forecaster job, Observation target) {
    Observation source = job.baseline().seen();
    Forecast forecast =
        job.forecast(
            new Question(Changes.to(target.settings()), target.inputBeside(source), null, null));
    Prediction detail = forecast.detail();
    Map<Measure, Reading> readings = new EnumMap<>(Measure.class);
    readings.put(
        Measure.SECONDS, new Reading(target.seconds(), forecast.seconds(), source.seconds()));
    readings.put(
        Measure.CPU_SECONDS,
        new Reading(
            target.total(Counter.CPU_MILLISECONDS) / 1000,
            detail.cpuSeconds(),
            source.total(Counter.CPU_MILLISECONDS) / 1000));
    readings.put(
        Measure.SPILLED_RECORDS,
        counted(Counter.SPILLED_RECORDS, detail.spilledRecords(), source, target));
    readings.put(
        Measure.SHUFFLE_BYTES,
        counted(Counter.REDUCE_SHUFFLE_BYTES, detail.shuffleBytes(), source, target));
    readings.values().removeIf(reading -> reading.real() <= 0 || reading.lastTime() <= 0);
    return new Trial(
        target.run().family(),
        target.run().jobId(),
        source.run().jobId(),
        readings,
        forecast.secondsLow() <= target.seconds() && target.seconds() <= forecast.secondsHigh(),
        !target.settings().setAlike(source.settings()),
        target.run().reduces(),
        source.run().reduces(),
        source.run().profiled());
  }

  private static Reading counted(
      Counter counter, double predicted, Observation source, Observation target) {
    return new Reading(target.total(counter), predicted, source.total(counter));
  }
}
