package io.jobfit.cli.cost;

import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.options.TeamsOption;
import io.jobfit.cli.output.Json;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.cli.output.Text;
import io.jobfit.contract.Globs;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cost.JobLabel;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.run.FamilySummary;
import io.jobfit.core.run.RunSummary;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "jobs",
    description = "List the recurring jobs, or search them.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit jobs visitor --from test-resources/history")
public final class JobsCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "PATTERN",
      description =
          "Part of a job's key, name, alias, team, user or queue, in any case. With *, all of one.")
  String pattern = "*";

  @Mixin SourceOptions source;
  @Mixin TeamsOption teamsFile;
  @Mixin Output output;

  @Override
  public void run() {
    CostSources sources = new CostSources(source.read());
    List<FamilySummary> families = sources.families();
    if (families.isEmpty()) {
      throw new BadInputException("No job history was found. Check the path.");
    }
    Teams teams = sources.accounts(NodeCatalogue.builtIn(), teamsFile.read()).teams();
    String typed = pattern.strip().toLowerCase(Locale.ROOT);
    Pattern wanted = Globs.regex(typed.contains("*") ? typed : "*" + typed + "*");
    Rows all =
        new Rows(
            "family",
            "name",
            "user",
            "queue",
            "execution_engine",
            "runs",
            "last_run_ms",
            "last_job_id",
            "cluster",
            "script",
            "team",
            "alias");
    Rows shown = new Rows("family", "name", "user", "queue", "engine", "runs", "last run");
    List<Json> jobs = new ArrayList<>();
    for (FamilySummary family : families) {
      RunSummary run = family.latest();
      JobLabel job = JobLabel.of(run);
      String team = teams.teamOf(job);
      String alias = teams.aliasOf(job);
      if (Stream.of(
              run.family(),
              run.unitKey(),
              run.name(),
              run.user(),
              run.queue(),
              team.equals(Teams.UNASSIGNED) ? "" : team,
              Objects.requireNonNullElse(alias, ""))
          .anyMatch(text -> wanted.matcher(text.toLowerCase(Locale.ROOT)).matches())) {
        jobs.add(
            all.addAsJson(
                run.family(),
                run.name(),
                run.user(),
                run.queue(),
                run.executionEngine(),
                family.runs(),
                run.startMs(),
                run.jobId(),
                run.cluster(),
                run.script(),
                team,
                alias));
        shown.add(
            run.family(),
            Objects.requireNonNullElse(alias, run.name()),
            run.user(),
            run.queue(),
            run.executionEngine(),
            family.runs(),
            Instant.ofEpochMilli(run.startMs()).truncatedTo(ChronoUnit.SECONDS));
      }
    }
    output.print(
        new Json().with("jobs", jobs),
        all,
        out -> {
          if (jobs.isEmpty()) {
            out.println(Text.plain("No job matches \"%s\".".formatted(pattern)));
          } else {
            shown.printTable(out);
          }
        });
  }
}
