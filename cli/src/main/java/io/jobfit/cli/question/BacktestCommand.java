package io.jobfit.cli.question;

import io.jobfit.cli.options.JobLookup;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.MeasureComparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "backtest",
    description = {
      "Predict real runs from other runs, and show the error beside that of \"same as last time\".",
      "Errors are medians. Coverage is the share of real times inside their 80%% interval."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit backtest --from test-resources/history test-resources/mended")
public final class BacktestCommand implements Runnable {
  /** A counter that moved less than this says nothing about the model. */
  private static final double MOVED = 0.2;

  @Mixin SourceOptions sources;
  @Mixin Output output;

  @Option(names = "--job", paramLabel = "JOB", description = "Only this job's family.")
  @Nullable String job;

  @Option(
      names = "--pairs",
      description = "Predict each run from each other run alone, and not from all earlier ones.")
  boolean pairs;

  private final Rows rows =
      new Rows(
          "scope",
          "runs",
          "measure",
          "trials",
          "error_percent",
          "last_time_error_percent",
          "coverage_percent");

  @Override
  public void run() {
    List<Trial> trials = trials(sources.read().jobs());
    if (trials.isEmpty()) {
      throw new BadInputException(
          "No family has two successful runs with their configurations, so nothing can be tested.");
    }
    List<Json> families = new ArrayList<>();
    for (String family : trials.stream().map(Trial::family).distinct().sorted().toList()) {
      List<Trial> own = trials.stream().filter(trial -> trial.family().equals(family)).toList();
      families.addAll(times(family, own, false));
    }
    List<Json> overall = times("all", trials, true);
    for (Measure measure : List.of(Measure.SPILLED_RECORDS, Measure.SHUFFLE_BYTES)) {
      score("all", "moved_over_20_percent", measure, trials, trial -> moved(trial, measure))
          .ifPresent(overall::add);
    }
    score("all", "traced", Measure.CPU_SECONDS, trials, Trial::traced).ifPresent(overall::add);
    score("all", "untraced", Measure.CPU_SECONDS, trials, trial -> !trial.traced())
        .ifPresent(overall::add);
    output.print(new Json().with("families", families).with("overall", overall), rows);
  }

  private List<Trial> trials(JobLookup seen) {
    List<Trial> trials = new ArrayList<>();
    for (JobHistoryView view : job == null ? seen.all() : List.of(seen.find(job.strip()))) {
      List<Trial> all =
          pairs
              ? Backtest.fromOneRun(view.engine(), view.runs(), view.context().spec())
              : Backtest.fromEarlierRuns(view.engine(), view.runs(), view.context());
      all.stream()
          .filter(
              trial ->
                  job == null
                      || job.equals(view.baseline().unitKey())
                      || trial.family().equals(view.baseline().family()))
          .forEach(trials::add);
    }
    return trials;
  }

  private List<Json> times(String scope, List<Trial> trials, boolean inDetail) {
    List<Json> scores = new ArrayList<>();
    score(scope, "all", Measure.SECONDS, trials, trial -> true).ifPresent(scores::add);
    if (inDetail) {
      score(scope, "same_settings", Measure.SECONDS, trials, trial -> !trial.settingsChanged())
          .ifPresent(scores::add);
      score(scope, "other_settings", Measure.SECONDS, trials, Trial::settingsChanged)
          .ifPresent(scores::add);
    }
    score(scope, "other_reducers", Measure.SECONDS, trials, Trial::reducersChanged)
        .ifPresent(scores::add);
    if (!inDetail) {
      score(
              scope,
              "one_reducer_and_several",
              Measure.SECONDS,
              trials,
              trial -> (trial.reducers() == 1) != (trial.baselineReducers() == 1))
          .ifPresent(scores::add);
    }
    return scores;
  }

  /** Adds a row to the table, and gives the same as JSON. */
  private Optional<Json> score(
      String scope, String runs, Measure measure, List<Trial> trials, Predicate<Trial> chosen) {
    String name = Text.lower(measure);
    return Score.of(trials.stream().filter(chosen).toList(), measure)
        .map(
            score -> {
              Double coverage = measure == Measure.SECONDS ? 100 * score.coverage() : null;
              return rows.addAsJson(
                  scope,
                  runs,
                  name,
                  score.trials(),
                  100 * score.error(),
                  100 * score.lastTimeError(),
                  coverage);
            });
  }

  private static boolean moved(Trial trial, Measure measure) {
    MeasureComparison reading = trial.readings().get(measure);
    return reading != null && reading.lastTimeError() > MOVED;
  }
}
