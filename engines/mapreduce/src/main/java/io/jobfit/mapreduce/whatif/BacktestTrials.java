package io.jobfit.mapreduce.whatif;

import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.MeasureComparison;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.whatif.Uncertainty;
import io.jobfit.mapreduce.observed.Observation;
import io.jobfit.mapreduce.run.Counter;
import io.jobfit.mapreduce.settings.Changes;
import io.jobfit.mapreduce.settings.Setting;
import java.util.EnumMap;
import java.util.Map;

/** Compares real runs with predictions of them. */
public final class BacktestTrials {
  private BacktestTrials() {}

  /** Of the target, only its settings and the size and file count of its input are used. */
  public static Trial of(Forecaster job, Observation target) {
    Observation source = job.observation();
    Forecast forecast =
        job.forecast(
            new Question(Changes.to(target.settings()), target.inputRatioTo(source), null, null));
    Prediction detail = forecast.detail();
    Map<Measure, MeasureComparison> readings = new EnumMap<>(Measure.class);
    readings.put(
        Measure.SECONDS,
        new MeasureComparison(target.seconds(), forecast.seconds(), source.seconds()));
    readings.put(
        Measure.CPU_SECONDS,
        new MeasureComparison(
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
        Uncertainty.of(forecast.sigma(), job.repeatSigma(), job.evidence().size()),
        !target.settings().setAlike(source.settings()),
        target.run().reduces(),
        source.run().reduces(),
        source.run().profiled());
  }

  private static MeasureComparison counted(
      Counter counter, double predicted, Observation source, Observation target) {
    return new MeasureComparison(target.total(counter), predicted, source.total(counter));
  }

  /** A run that had some advice, and what the job without it would have taken on that input. */
  public static Outcome.Realised counterfactual(Forecaster without, JobModel with) {
    Observation observed = with.observation();
    Observation before = without.observation();
    double gbSeconds = with.predict(with.asItRan()).gbSeconds();
    if ((observed.inputRecords() == 0) != (before.inputRecords() == 0)) {
      // An empty run says nothing of a full one, so it counts as no saving.
      return new Outcome.Realised(
          observed.seconds(), observed.seconds(), without.noise(), gbSeconds, gbSeconds);
    }
    Changes alike =
        Changes.NONE
            .with(Setting.PROFILE, observed.settings().get(Setting.PROFILE))
            .with(Setting.INPUT_FILES, observed.settings().get(Setting.INPUT_FILES));
    Forecast expected =
        without.forecast(
            new Question(alike, Math.min(1e6, observed.inputRatioTo(before)), null, null));
    return new Outcome.Realised(
        expected.seconds(), observed.seconds(), expected.sigma(), expected.gbSeconds(), gbSeconds);
  }
}
