package io.jobfit.cli.question;

import io.jobfit.cli.options.JobOptions;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.ScenarioOptions;
import io.jobfit.cli.output.AdviceJson;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.engine.JobPredictor;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.run.JobRun;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    description = {
      "Recommend the fewest safe changes to a job's settings.",
      "A stage of a Hive query or Pig script is tuned together with its other stages."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit tune --job error-scan --from test-resources/history --objective time")
public final class TuneCommand implements Runnable {
  @Mixin JobOptions job;
  @Mixin ScenarioOptions scenario;
  @Mixin PolicyOption policyFile;
  @Mixin Output output;

  @Option(
      names = "--objective",
      paramLabel = "balanced|time|resources",
      description = "What to minimize. Default: the policy's.")
  @Nullable Objective objective;

  @Option(
      names = "--optimizer",
      paramLabel = "search|rules",
      description = "Search with the model, or apply rules of thumb to compare. Default: search.")
  Advisor.TuningMethod method = Advisor.TuningMethod.SEARCH;

  @Override
  public void run() {
    RunSources sources = job.sources.read();
    Policy written = policyFile.read(sources);
    Policy policy = objective == null ? written : written.with(objective);
    JobHistoryView view = job.find(sources);
    JobRun baseline = view.baseline();
    Advisor<JobRun> advisor = view.advisor(policy, method);
    if (!baseline.canBeModelled()) {
      Recommendation unpredicted = advisor.advise(baseline, view.runs());
      if (unpredicted.verdict() != Verdict.NO_BASELINE) {
        print(unpredicted, view, null, List.of());
        return;
      }
    }
    JobPredictor.Scenario asked = scenario.ask(view.predictor(policy), sources, Map.of());
    Recommendation advice = advisor.advise(baseline, view.runs(), asked::forTuning);
    if (advice.verdict() == Verdict.NO_BASELINE) {
      throw new BadInputException(advice.summary() + " Add its _conf.xml file.");
    }
    print(
        advice,
        view,
        advice.isFailureFix() ? null : ownEffect(advice, view, asked.predict().estimate()),
        asked.notes());
  }

  private void print(
      Recommendation advice, JobHistoryView view, @Nullable Effect effect, List<String> notes) {
    Effect whole = advice.stages().size() > 1 ? advice.effect() : null;

    Json script =
        whole == null ? null : AdviceJson.effect(new Json().with("key", advice.unitKey()), whole);
    Json json =
        AdviceJson.of(advice, effect)
            .with("job_id", view.baseline().jobId())
            .with("family", view.baseline().family())
            .with("script", script)
            .with("cluster_inferred", view.context().isInferred())
            .with("notes", notes);
    output.print(
        json,
        AdviceJson.rows(advice.changes()),
        out -> {
          new AdviceText(out, false).all(advice);
          out.println();
          notes.forEach(out::println);
        });
  }

  /** The effect on the job that was asked about, which may be one stage of several. */
  private static Effect ownEffect(Recommendation advice, JobHistoryView view, Estimate unchanged) {
    return advice.stages().stream()
        .filter(stage -> stage.family().equals(view.baseline().family()))
        .findFirst()
        .map(Recommendation.StageEffect::effect)
        .orElseGet(() -> new Effect(unchanged, unchanged));
  }
}
