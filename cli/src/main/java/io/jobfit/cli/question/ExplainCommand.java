package io.jobfit.cli.question;

import io.jobfit.cli.options.JobOptions;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.ChangeEffect;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.core.findings.Finding;
import io.jobfit.core.findings.PhaseTime;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.text.Quantity;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "explain",
    description =
        "Show where a run's time went, what is wrong with it, and what each recommended change"
            + " would save.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit explain --job error-scan --from test-resources/history")
public final class ExplainCommand implements Runnable {
  @Mixin JobOptions job;
  @Mixin PolicyOption policy;
  @Mixin Output output;

  @Override
  public void run() {
    RunSources sources = job.sources.read();
    JobHistoryView view = job.find(sources);
    Policy rules = policy.read(sources);
    Advisor<JobRun> advisor = view.advisor(rules, Advisor.TuningMethod.SEARCH);
    Recommendation advice = advisor.advise(view.baseline(), view.runs());
    // A family is examined up to its last run, so that failures since its last success show.
    Diagnosis diagnosis =
        view.modeler()
            .diagnose(view.baseline(), view.namedOrNewest(job.job), view.runs(), null, rules);
    // A job that has never succeeded has no model, and still has findings.
    boolean modelled = view.baseline().canBeModelled();

    Rows time = new Rows("of", "part", "seconds", "percent");
    List<Json> parts = new ArrayList<>();
    for (PhaseTime part : modelled ? diagnosis.phases() : List.<PhaseTime>of()) {
      parts.add(time.addAsJson(part.whole(), part.name(), part.seconds(), 100 * part.share()));
    }
    Rows buys = new Rows("setting", "recommended", "seconds_saved", "gb_seconds_saved");
    List<Json> changes = new ArrayList<>();
    for (ChangeEffect step : advisor.steps(advice, view.baseline(), view.runs())) {
      changes.add(
          buys.addAsJson(
                  step.change().setting(),
                  step.change().recommended(),
                  step.secondsSaved(),
                  step.gbSecondsSaved())
              .with("reason", step.change().reason()));
    }
    List<Finding> findings = diagnosis.findings();
    List<String> notes = modelled ? view.predictor(rules).notes() : List.of();
    Json json =
        new Json()
            .with("job_id", view.baseline().jobId())
            .with("family", view.baseline().family())
            .with("time", parts)
            .with("findings", findings.stream().map(ExplainCommand::json).toList())
            .with("summary", advice.summary())
            .with("changes", changes)
            .with("notes", notes);
    output.print(
        json,
        time,
        out -> {
          if (modelled) {
            out.println("Where the time of " + view.baseline().jobId() + " went:");
            time.printTable(out);
          }
          findings.forEach(finding -> describe(finding, out));
          describe(advice, buys, out);
          notes.forEach(out::println);
        });
  }

  private static void describe(Recommendation advice, Rows buys, PrintWriter out) {
    out.println();
    if (!advice.changes().isEmpty() && !advice.isFailureFix()) {
      String whole = advice.stages().size() > 1 ? " the whole script" : "";
      out.println("What each change saves" + whole + ", on top of those above it:");
      buys.printTable(out);
    }
    if (advice.isFailureFix()) {
      new AdviceText(out, false).changes(advice);
    } else {
      out.println(Text.plain(advice.summary()));
    }
  }

  private static Json json(Finding finding) {

    return new Json()
        .with("finding", Text.lower(finding.kind()))
        .with("side", finding.side())
        .with("mend", Text.lower(finding.fixType()))
        .with("seconds", finding.seconds())
        .with("gb_seconds", finding.gbSeconds())
        .with("detail", finding.detail())
        .with("remedy", finding.remedy());
  }

  private static void describe(Finding finding, PrintWriter out) {
    String cost =
        Stream.concat(
                Stream.ofNullable(finding.seconds()).map(Quantity::seconds),
                Stream.ofNullable(finding.gbSeconds())
                    .map(gbSeconds -> Text.number(gbSeconds) + " GB-seconds"))
            .collect(Collectors.joining(" and "));
    out.println();
    out.println(
        "Finding: %s.%s %s."
            .formatted(
                Text.lower(finding.kind()).replace('_', ' '),
                cost.isEmpty() ? "" : " It costs " + cost + " a run.",
                switch (finding.fixType()) {
                  case SETTING -> "The fix is in its settings";
                  case CODE, DATA -> "The fix is in its " + Text.lower(finding.fixType());
                  case CLUSTER -> "The fix is in the cluster";
                  case UNKNOWN -> "The cause is unknown";
                }));
    out.println("    " + Text.plain(finding.detail()) + " " + finding.remedy());
  }
}
