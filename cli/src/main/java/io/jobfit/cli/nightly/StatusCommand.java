package io.jobfit.cli.nightly;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.store.row.Manifest;
import io.jobfit.store.row.SourceEntry.Outcome;
import io.jobfit.store.snapshot.Snapshot;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "status",
    description = "Show what a store contained when it was last published.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit status --store my-store")
public final class StatusCommand implements Runnable {
  @Option(names = "--store", paramLabel = "DIR", description = "An embedded store.")
  @Nullable String store;

  @Option(
      names = "--from",
      paramLabel = "PATH",
      description = "A published folder, or the --out folder that contains it.")
  @Nullable String from;

  @Mixin Output output;

  @Override
  public void run() {
    if ((store == null) == (from == null)) {
      throw new ParameterException(output.command.commandLine(), "Give either --store or --from");
    }
    Snapshot snapshot =
        Snapshot.open(store != null ? store : Objects.requireNonNull(from), InstalledEngines.ALL);
    Manifest manifest = snapshot.manifest();
    Json files = new Json();
    Json verdicts = new Json();
    Rows rows = new Rows("name", "value").add("format_version", manifest.format());
    manifest.steps().forEach((step, when) -> rows.add("steps." + step, when));
    rows.add("runs", manifest.runs()).add("families", manifest.families());
    for (Outcome outcome : Outcome.values()) {
      files.with(Text.lower(outcome), manifest.files(outcome));
      rows.add("files." + Text.lower(outcome), manifest.files(outcome));
    }
    rows.add("recommendations", manifest.units(Verdict.CHANGE));
    for (Verdict verdict : Verdict.values()) {
      verdicts.with(Text.lower(verdict), manifest.units(verdict));
      rows.add("verdicts." + Text.lower(verdict), manifest.units(verdict));
    }
    Json json =
        new Json()
            .with("format_version", manifest.format())
            .with("steps", manifest.steps())
            .with("clusters", manifest.clusters().keySet())
            .with("runs", manifest.runs())
            .with("families", manifest.families())
            .with("files", files)
            .with("recommendations", manifest.units(Verdict.CHANGE))
            .with("verdicts", verdicts)
            .with("output", snapshot.location());
    output.print(json, rows.add("output", snapshot.location()), out -> describe(snapshot, out));
  }

  private static void describe(Snapshot snapshot, PrintWriter out) {
    Manifest manifest = snapshot.manifest();
    line(out, "Format version", manifest.format());
    manifest.steps().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(
            step ->
                line(
                    out, "Last " + step.getKey(), step.getValue().truncatedTo(ChronoUnit.SECONDS)));
    line(out, "Clusters", String.join(", ", manifest.clusters().keySet()));
    line(out, "Runs", manifest.runs());
    line(out, "Families", manifest.families());
    line(
        out,
        "Files",
        "%d ingested, %d skipped, %d failed"
            .formatted(
                manifest.files(Outcome.INGESTED),
                manifest.files(Outcome.SKIPPED),
                manifest.files(Outcome.FAILED)));
    line(
        out,
        "Recommendations",
        "%d (%d applied, %d left alone, %d excluded, %d without a baseline)"
            .formatted(
                manifest.units(Verdict.CHANGE),
                manifest.units(Verdict.APPLIED),
                manifest.units(Verdict.LEAVE_ALONE),
                manifest.units(Verdict.EXCLUDED),
                manifest.units(Verdict.NO_BASELINE)));
    line(out, "Tables", snapshot.location());
  }

  private static void line(PrintWriter out, String label, Object value) {
    out.println("%-16s %s".formatted(label, Text.plain(value.toString())));
  }
}
