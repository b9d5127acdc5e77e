package io.jobfit.cli.question;

import io.jobfit.cli.options.JobOptions;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.ScenarioOptions;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.whatif.WhatIfAnswer;
import io.jobfit.mapreduce.profile.Statistic;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "whatif",
    description =
        "Predict a job's time with other settings, input or nodes, with an 80%% interval.",
    footerHeading = "%nExample:%n",
    footer =
        "  jobfit whatif --job sessionize --from test-resources/history -D"
            + " mapreduce.task.io.sort.mb=50")
public final class WhatIfCommand implements Runnable {
  @Mixin JobOptions job;
  @Mixin ScenarioOptions scenario;
  @Mixin Output output;

  @Option(
      names = "--statistic",
      paramLabel = "NAME=value",
      description = "Override a dataflow statistic of the profile, such as MAP_PAIRS_SEL=0.5.")
  Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);

  @Override
  public void run() {
    RunSources sources = job.sources.read();
    JobHistoryView view = job.find(sources);
    JobPredictor predictor = view.predictor(Policy.DEFAULT);
    Map<String, Double> overrides = new HashMap<>();
    statistics.forEach((statistic, value) -> overrides.put(statistic.name(), value));
    WhatIfAnswer answer = scenario.ask(predictor, sources, overrides).predict();
    List<String> notes = new ArrayList<>(answer.notes());
    String failure = view.timeCheck(List.of(view.baseline())).failure();
    if (failure != null) {
      notes.add("Its back-test is poor: %s.".formatted(failure));
    }
    Json json =
        new Json()
            .with("job_id", view.baseline().jobId())
            .with("family", view.baseline().family())
            .with("seconds", answer.estimate().seconds())
            .with("seconds_low", answer.estimate().secondsLow())
            .with("seconds_high", answer.estimate().secondsHigh())
            .with("gb_seconds", answer.estimate().gbSeconds());
    answer.totals().forEach(json::with);
    answer.tasks().forEach(json::with);
    json.with("memory_risk", answer.memoryRisk() != null)
        .with("evidence_runs", answer.evidenceRuns())
        .with("cluster_inferred", view.context().isInferred());
    Rows csv = json.asRow();
    output.print(
        json.with("virtual_profile", answer.meanTasks()).with("notes", notes),
        csv,
        out -> {
          describe(view.baseline(), predictor.asItRan(), answer, out);
          notes.forEach(out::println);
        });
  }

  private static void describe(
      JobRun baseline, WhatIfAnswer now, WhatIfAnswer asked, PrintWriter out) {
    out.println(Text.plain(baseline.name()) + ", " + baseline.jobId());
    Rows rows =
        new Rows(
            Stream.concat(
                    Stream.of("", "seconds", "80% from", "to", "GB-seconds"),
                    now.tasks().keySet().stream())
                .toArray(String[]::new));
    add(rows, "as it is", now);
    add(rows, "as asked", asked);
    rows.printTable(out);
    out.println();
    meanTasks(now, asked).printTable(out);
    out.println();
    out.println("From " + Text.count(asked.evidenceRuns(), "run", "runs") + ".");
  }

  private static void add(Rows rows, String label, WhatIfAnswer answer) {
    Recommendation.Estimate its = answer.estimate();
    rows.add(
        Stream.<Object>concat(
                Stream.of(
                    label, its.seconds(), its.secondsLow(), its.secondsHigh(), its.gbSeconds()),
                answer.tasks().values().stream())
            .toArray());
  }

  private static Rows meanTasks(WhatIfAnswer before, WhatIfAnswer after) {
    Rows rows = new Rows("mean task", "", "as it is", "as asked");
    for (String type : before.meanTasks().keySet()) {
      Map<String, Double> was = Objects.requireNonNullElse(before.meanTasks().get(type), Map.of());
      Map<String, Double> will = Objects.requireNonNullElse(after.meanTasks().get(type), Map.of());
      was.forEach(
          (name, value) -> {
            if (value + will.getOrDefault(name, 0.0) != 0) {
              rows.add(type, name.replace('_', ' '), value, will.get(name));
            }
          });
    }
    return rows;
  }
}
