package io.jobfit.cli.question;

import io.jobfit.cli.options.CalibrationSample;
import io.jobfit.cli.options.JobLookup;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.backtest.Backtest;
import io.jobfit.core.backtest.FamilyErrors;
import io.jobfit.core.backtest.Score;
import io.jobfit.core.backtest.Trial;
import io.jobfit.core.backtest.Trial.Measure;
import io.jobfit.core.backtest.Trial.MeasureComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "backtest",
    description = {
      "Predict real runs from other runs, and show the error beside that of \"same as last time\".",
      "Errors are medians. Coverage is the share of real times inside their 80%% interval,",
      "which is calibrated without the run that it is scored on."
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
      Scope scope = new Scope(family, own, rows, families);
      scope.score("all", Measure.SECONDS, trial -> true);
      scope.score("other_reducers", Measure.SECONDS, Trial::reducersChanged);
      scope.score(
          "one_reducer_and_several",
          Measure.SECONDS,
          trial -> (trial.reducers() == 1) != (trial.baselineReducers() == 1));
    }
    List<Json> overall = new ArrayList<>();
    Scope all = new Scope("all", trials, rows, overall);
    all.score("all", Measure.SECONDS, trial -> true);
    all.score("same_settings", Measure.SECONDS, trial -> !trial.settingsChanged());
    all.score("other_settings", Measure.SECONDS, Trial::settingsChanged);
    all.score("other_reducers", Measure.SECONDS, Trial::reducersChanged);
    for (Measure measure : List.of(Measure.SPILLED_RECORDS, Measure.SHUFFLE_BYTES)) {
      all.score("moved_over_20_percent", measure, trial -> moved(trial, measure));
    }
    all.score("traced", Measure.CPU_SECONDS, Trial::traced);
    all.score("untraced", Measure.CPU_SECONDS, trial -> !trial.traced());
    output.print(new Json().with("families", families).with("overall", overall), rows);
  }

  private List<Trial> trials(JobLookup seen) {
    List<Trial> trials = new ArrayList<>();
    Map<List<String>, List<FamilyErrors>> samples = new HashMap<>();
    for (JobHistoryView view : job == null ? seen.all() : List.of(seen.find(job.strip()))) {
      List<FamilyErrors> sample =
          samples.computeIfAbsent(
              List.of(view.baseline().cluster(), view.engine().name()),
              key -> CalibrationSample.behind(view, seen.sources()));
      new Backtest<>(view.engine(), view.runs(), view.context())
          .calibrated(pairs, sample).stream()
              .filter(
                  trial ->
                      job == null
                          || job.equals(view.baseline().unitKey())
                          || trial.family().equals(view.baseline().family()))
              .forEach(trials::add);
    }
    return trials;
  }

  /** The trials of one family, or of all. */
  private record Scope(String name, List<Trial> trials, Rows rows, List<Json> json) {
    /** Adds a row to the table and the same to the JSON, if the chosen trials have a score. */
    void score(String runs, Measure measure, Predicate<Trial> chosen) {
      Score score = Score.of(trials.stream().filter(chosen).toList(), measure).orElse(null);
      if (score != null) {
        json.add(
            rows.addAsJson(
                name,
                runs,
                Text.lower(measure),
                score.trials(),
                100 * score.error(),
                100 * score.lastTimeError(),
                measure == Measure.SECONDS ? 100 * score.coverage() : null));
      }
    }
  }

  private static boolean moved(Trial trial, Measure measure) {
    MeasureComparison reading = trial.readings().get(measure);
    return reading != null && reading.lastTimeError() > MOVED;
  }
}
