package io.jobfit.cli;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Advisor;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.policy.Objective;
import io.jobfit.core.policy.Policy;
import io.jobfit.core.whatif.Forecast;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.Question;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    description = {
      "Recommend the fewest safe changes to a job's settings.",
      "A stage of a Hive query or Pig script is tuned with all the other stages in sight."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit tune --job error-scan --from test-resources/history --objective time")
final class TuneCommand implements Runnable {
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
  Advisor.Method method = Advisor.Method.SEARCH;

  @Override
  public void run() {
    Policy policy = objective == null ? policyFile.read() : policyFile.read().with(objective);
    Sighting sighting = job.find();
    Forecaster forecaster = sighting.forecaster();
    Question question = scenario.question(forecaster);
    Recommendation advice =
        new Advisor(sighting.site(), policy, method)
            .advise(sighting.baseline(), sighting.runs(), question);
    if (advice.verdict() == Verdict.NO_BASELINE) {
      throw new BadInputException(advice.summary() + " Add its _conf.xml file.");
    }
    Effect effect = ownEffect(advice, sighting, forecaster.forecast(question));
    Effect whole = advice.stages().size() > 1 ? advice.effect() : null;
    List<String> notes = sighting.notes(forecaster, question);
    Json json =
        new Json()
            .with("job_id", sighting.baseline().jobId())
            .with("family", sighting.baseline().family())
            .with("verdict", advice.verdict().name().toLowerCase(Locale.ROOT))
            .with("summary", advice.summary())
            .with("version", advice.version())
            .with("settings", settings(advice.changes()))
            .with("changes", advice.changes().stream().map(TuneCommand::change).toList());
    effect(json, effect)
        .with(
            "script",
            whole == null ? null : effect(new Json().with("key", advice.subject()), whole))
        .with("withheld", advice.withheld().stream().map(TuneCommand::withheld).toList())
        .with("cluster_inferred", sighting.clusterInferred())
        .with("notes", notes);
    Rows rows = new Rows("setting", "current", "recommended", "reason");
    advice.changes().forEach(c -> rows.add(c.setting(), c.current(), c.recommended(), c.reason()));
    output.print(
        json,
        rows,
        out -> {
          AdviceText text = new AdviceText(out, false);
          if (advice.verdict() == Verdict.CHANGE) {
            text.changes(advice);
          } else {
            text.summary(advice);
          }
          if (!advice.withheld().isEmpty()) {
            out.println();
            out.println("Withheld for safety:");
            text.withheld(advice);
          }
          out.println();
          notes.forEach(out::println);
        });
  }

  /** The effect on the job that was asked about, which may be one stage of several. */
  private static Effect ownEffect(Recommendation advice, Sighting sighting, Forecast unchanged) {
    return advice.stages().stream()
        .filter(stage -> stage.family().equals(sighting.baseline().family()))
        .map(Recommendation.Stage::effect)
        .findFirst()
        .orElseGet(() -> new Effect(Estimate.of(unchanged), Estimate.of(unchanged)));
  }

  private static Json effect(Json json, Effect effect) {
    return json.with("seconds_before", effect.before().seconds())
        .with("seconds_after", effect.after().seconds())
        .with("seconds_after_low", effect.after().secondsLow())
        .with("seconds_after_high", effect.after().secondsHigh())
        .with("gb_seconds_before", effect.before().gbSeconds())
        .with("gb_seconds_after", effect.after().gbSeconds());
  }

  private static Json withheld(Withheld gain) {
    return new Json()
        .with("settings", settings(gain.changes()))
        .with("seconds_after", gain.after().seconds())
        .with("gb_seconds_after", gain.after().gbSeconds())
        .with("risk", gain.risk())
        .with("policy_line", gain.policyLine());
  }

  private static Json settings(List<Change> changes) {
    Json settings = new Json();
    changes.forEach(change -> settings.with(change.setting(), change.recommended()));
    return settings;
  }

  private static Json change(Change change) {
    return new Json()
        .with("setting", change.setting())
        .with("current", change.current())
        .with("recommended", change.recommended())
        .with("reason", change.reason());
  }
}
