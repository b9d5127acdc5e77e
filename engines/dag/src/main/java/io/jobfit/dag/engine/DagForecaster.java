package io.jobfit.dag.engine;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.core.whatif.Interval;
import io.jobfit.core.whatif.IntervalScale;
import io.jobfit.core.whatif.Uncertainty;
import io.jobfit.dag.model.DagForecast;
import io.jobfit.dag.model.DagModel;
import io.jobfit.dag.model.ObservedRun;
import io.jobfit.dag.run.DagRun;
import io.jobfit.dag.run.Executor;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The model, fitted to one run and the rest of its family. */
public final class DagForecaster {
  private final SubmittedRun baseline;
  private final Submission asItRan;
  private final double inputBytes;
  private final DagModel model;
  private final IntervalScale scale;

  /** The error of predicting a repeat of the baseline, before calibration. */
  private final double repeatSigma;

  /** The baseline's executors' real memory over that of its settings, as with resource profiles. */
  private final double containerFactor;

  /** With the built-in intervals. */
  public DagForecaster(SubmittedRun baseline, List<? extends SubmittedRun> runs) {
    this(baseline, runs, IntervalScale.BUILT_IN);
  }

  /**
   * Fits the model.
   *
   * @param runs of which those of the baseline's family that can be modelled are the evidence
   * @throws BadInputException if nothing can be predicted from the baseline
   */
  public DagForecaster(
      SubmittedRun baseline, List<? extends SubmittedRun> runs, IntervalScale scale) {
    if (!baseline.canBeBaseline()) {
      throw new BadInputException(
          "Nothing can be predicted from %s: it takes a successful run whose log has its settings and all its tasks."
              .formatted(baseline.jobId()));
    }
    this.baseline = baseline;
    this.scale = scale;
    this.asItRan = baseline.submission();
    ObservedRun seen = baseline.observed();
    this.inputBytes = seen.inputBytes();
    this.model =
        DagModel.fit(
            seen,
            runs.stream()
                .filter(
                    run ->
                        run.family().equals(baseline.family())
                            && !run.jobId().equals(baseline.jobId()))
                .filter(run -> run.canBeBaseline() && run.purpose() == RunPurpose.PRODUCTION)
                .sorted(JobRun.OLDEST_FIRST.reversed())
                .map(SubmittedRun::observed)
                .toList());
    this.repeatSigma = model.predict(asItRan.forModel(), 1).sigma();
    double lifetimeMs = 0;
    double mbMs = 0;
    for (Executor executor : baseline.dag().executors()) {
      double ms = (double) (executor.endMs() - executor.startMs());
      lifetimeMs += ms;
      mbMs += ms * Objects.requireNonNullElse(executor.containerMb(), asItRan.containerMb());
    }
    this.containerFactor = mbMs > 0 ? mbMs / lifetimeMs / asItRan.containerMb() : 1;
  }

  public SubmittedRun baseline() {
    return baseline;
  }

  public Submission asItRan() {
    return asItRan;
  }

  public double inputBytes() {
    return inputBytes;
  }

  public DagModel model() {
    return model;
  }

  public DagForecast forecast(Submission submission, Conditions conditions) {
    DagForecast run =
        model.predict(
            submission.forModel().on(conditions.hardware(submission)), conditions.inputScale());
    return new DagForecast(
        run.seconds(),
        Math.hypot(uncertainty(run).sigma(), conditions.error()),
        run.executorSeconds(),
        run.peakExecutors(),
        run.stages());
  }

  private Uncertainty uncertainty(DagForecast builtIn) {
    return scale.apply(Uncertainty.of(builtIn.sigma(), repeatSigma, model.runs()));
  }

  /** How much like runs differ, in the logarithm of their time. */
  public double noise() {
    return scale.apply(new Uncertainty(model.noise(), 0, model.runs())).sigma();
  }

  /** Memory is counted as in {@link DagRun#gbSeconds}. */
  public Recommendation.Estimate estimate(Submission submission, DagForecast forecast) {
    double mbSeconds =
        forecast.executorSeconds() * submission.containerMb() * containerFactor
            + forecast.seconds() * submission.masterMb();
    return new Recommendation.Estimate(
        forecast.seconds(),
        Interval.low(forecast.seconds(), forecast.sigma()),
        Interval.high(forecast.seconds(), forecast.sigma()),
        mbSeconds / 1024);
  }

  /** Predicts a real run from its settings, its executors and the size of its input alone. */
  public Trial trial(SubmittedRun run) {
    Submission its = run.submission();
    DagForecast predicted = model.predict(its.forModel(), inputScale(run));
    double real = seconds(run);
    return new Trial(
        run.family(),
        run.jobId(),
        baseline.jobId(),
        Map.of(
            Trial.Measure.SECONDS,
            new Trial.MeasureComparison(real, predicted.seconds(), seconds(baseline))),
        uncertainty(predicted),
        !its.forModel().equals(asItRan.forModel()),
        0,
        0,
        false);
  }

  /** Sets a later run beside what the baseline's settings would have taken on its input. */
  public Outcome.Realised counterfactual(SubmittedRun run) {
    double gbSeconds = Objects.requireNonNullElse(run.gbSeconds(), 0.0);
    if (!run.hasConf() || (run.observed().inputBytes() == 0) != (inputBytes == 0)) {
      // An empty run says nothing of a full one, so it counts as no saving.
      return new Outcome.Realised(seconds(run), seconds(run), noise(), gbSeconds, gbSeconds);
    }
    DagForecast without = model.predict(asItRan.forModel(), inputScale(run));
    return new Outcome.Realised(
        without.seconds(),
        seconds(run),
        uncertainty(without).sigma(),
        estimate(asItRan, without).gbSeconds(),
        gbSeconds);
  }

  private double inputScale(SubmittedRun run) {
    double bytes = run.observed().inputBytes();
    return bytes > 0 && inputBytes > 0 ? bytes / inputBytes : 1;
  }

  private static double seconds(SubmittedRun run) {
    return run.dag().durationMs() / 1000.0;
  }
}
