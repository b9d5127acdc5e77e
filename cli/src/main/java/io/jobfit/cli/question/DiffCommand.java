package io.jobfit.cli.question;

import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.JobHistoryView;
import io.jobfit.core.diff.Cause;
import io.jobfit.core.diff.RunDiff;
import io.jobfit.core.diff.UnusualRun;
import io.jobfit.core.run.JobRun;
import io.jobfit.core.run.RunStatus;
import io.jobfit.core.text.Quantity;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description =
        "Show why a run took longer or less than another, or than its family's usual run.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit diff visitor-scores --from test-resources/history")
public final class DiffCommand implements Runnable {
  private static final int MOST_STAGES_SHOWN = 15;

  @Parameters(
      arity = "1..2",
      paramLabel = "RUN",
      description =
          "A job id, or a job's name or key for its latest run. With two, the earlier first.")
  List<String> named = List.of();

  @Mixin SourceOptions source;
  @Mixin Output output;

  @Override
  public void run() {
    RunSources sources = source.read();
    String last = named.get(named.size() - 1).strip();
    JobHistoryView view = sources.jobs().find(last);
    JobRun b = view.namedOrNewest(last);
    String first = named.get(0).strip();
    JobRun a =
        named.size() == 2
            ? sources.jobs().find(first).namedOrNewest(first)
            : UnusualRun.usualFor(b, view.runs())
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "%s has no other successful run to compare with. Name two runs, or give more history."
                                .formatted(b.family())));
    RunDiff diff = RunDiff.of(view.modeler(), a, b);

    Rows causes = new Rows("cause", "seconds", "detail");
    Json json =
        new Json()
            .with("job_ids", List.of(a.jobId(), b.jobId()))
            .with("seconds", Arrays.asList(a.seconds(), b.seconds()))
            .with("queue_seconds", Arrays.asList(RunDiff.queueSeconds(a), RunDiff.queueSeconds(b)))
            .with(
                "settings",
                diff.settings().stream()
                    .map(
                        one ->
                            new Json().with("key", one.key()).with("a", one.a()).with("b", one.b()))
                    .toList())
            .with("causes", addTo(causes, diff))
            .with("stages", diff.stages().stream().map(DiffCommand::json).toList())
            .with("notes", notes(a, b));
    output.print(json, causes, out -> describe(diff, out));
  }

  private static List<Json> addTo(Rows rows, RunDiff diff) {
    List<Json> added = new ArrayList<>();
    diff.causes()
        .forEach(
            one -> added.add(rows.addAsJson(one.cause().label(), one.seconds(), one.detail())));
    return added;
  }

  private static Json json(RunDiff.StageCauses stage) {
    Json causes = new Json();
    stage.causes().forEach((cause, seconds) -> causes.with(cause.label(), seconds));
    return new Json()
        .with("stage", stage.name())
        .with("seconds", List.of(stage.secondsOfA(), stage.secondsOfB()))
        .with("causes", causes);
  }

  private static List<String> notes(JobRun a, JobRun b) {
    List<String> notes = new ArrayList<>();
    if (!a.family().equals(b.family())) {
      notes.add("These are runs of two jobs, %s and %s.".formatted(a.family(), b.family()));
    } else if (!b.unitKey().equals(b.family())) {
      notes.add(
          "This is one stage of the script %s. jobfit jobs lists the others."
              .formatted(b.unitKey()));
    }
    Stream.of(a, b)
        .filter(run -> run.status() != RunStatus.SUCCEEDED)
        .forEach(
            run ->
                notes.add(
                    "%s has the status %s, so it did only part of the work."
                        .formatted(run.jobId(), run.status())));
    return notes;
  }

  private void describe(RunDiff diff, PrintWriter out) {
    Rows runs = new Rows("", "run", "launched", "in the queue", "seconds");
    add(runs, named.size() == 1 ? "usual" : "A", diff.a());
    add(runs, named.size() == 1 ? "this" : "B", diff.b());
    runs.printTable(out);
    out.println();
    AdviceText text = new AdviceText(out, false);
    for (RunDiff.CauseShare one : diff.causes()) {
      text.line("%s  %s".formatted(signed(one.seconds()), one.cause().label().replace('_', ' ')));
      text.wrapped("    ", one.detail());
    }
    if (diff.causes().stream().noneMatch(one -> one.cause() == Cause.SETTINGS)) {
      diff.settings().forEach(one -> text.line("Also: " + one.describe() + "."));
    }
    out.println();
    Rows stages = new Rows("stage", "before", "after", "causes");
    diff.stages().stream()
        .sorted(
            Comparator.comparingDouble(stage -> -Math.abs(stage.secondsOfB() - stage.secondsOfA())))
        .limit(MOST_STAGES_SHOWN)
        .forEach(
            stage ->
                stages.add(
                    stage.name(),
                    stage.secondsOfA(),
                    stage.secondsOfB(),
                    stage.causes().entrySet().stream()
                        .filter(one -> Math.abs(one.getValue()) >= 0.05)
                        .map(one -> one.getKey().label() + " " + signed(one.getValue()))
                        .collect(Collectors.joining(", "))));
    stages.printTable(out);
    if (diff.stages().size() > MOST_STAGES_SHOWN) {
      out.println(
          "... and %d stages that differ less, in --format json"
              .formatted(diff.stages().size() - MOST_STAGES_SHOWN));
    }
    notes(diff.a(), diff.b()).forEach(text::line);
  }

  private static void add(Rows rows, String role, JobRun run) {
    rows.add(
        role,
        run.jobId(),
        Instant.ofEpochMilli(run.startMs()).truncatedTo(ChronoUnit.SECONDS),
        RunDiff.queueSeconds(run),
        run.seconds());
  }

  private static String signed(double seconds) {
    return (seconds < 0 ? "-" : "+") + Quantity.seconds(Math.abs(seconds));
  }
}
