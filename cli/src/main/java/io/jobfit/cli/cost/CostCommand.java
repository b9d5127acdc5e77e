package io.jobfit.cli.cost;

import io.jobfit.cli.options.NodeOptions;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.options.TeamsOption;
import io.jobfit.cli.output.Output;
import io.jobfit.core.BadInputException;
import io.jobfit.core.cluster.ClusterSpec;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.CostReport;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "cost",
    description =
        "Show what jobs have used and cost, what is avoidable, and what advice has saved.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit cost --by team --per week --store my-store")
public final class CostCommand implements Runnable {
  @Option(
      names = "--by",
      paramLabel = "team|user|queue|job|engine|cluster",
      description = "What to add up by. Default: team if there are teams, or else user.")
  CostReport.@Nullable Dimension by;

  @Option(
      names = "--per",
      paramLabel = "day|week|month",
      description = "In UTC, with weeks from Monday. Default: the whole history.")
  CostReport.@Nullable CalendarUnit per;

  @Mixin SourceOptions source;
  @Mixin TeamsOption teams;
  @Mixin NodeOptions nodes;
  @Mixin PolicyOption policy;
  @Mixin Output output;

  @Override
  public void run() {
    RunSources runs = source.read();
    CostSources sources = new CostSources(runs);
    Accounts accounts = sources.accounts(nodes.catalogue(), teams.read());
    boolean hasTeams = !accounts.teams().all().isEmpty();
    CostReport.Dimension dimension =
        Objects.requireNonNullElse(
            by, hasTeams ? CostReport.Dimension.TEAM : CostReport.Dimension.USER);
    CostReport report = new CostReport(accounts, dimension);
    Set<String> clusters = new TreeSet<>();
    sources.forEachDay(
        () -> policy.read(runs),
        day -> {
          report.add(day);
          clusters.add(day.cluster());
        });
    if (clusters.isEmpty()) {
      throw new BadInputException("No job history was found. Check the path.");
    }
    ClusterSpec declared = runs.declared();
    if (declared != null && !clusters.contains(declared.name())) {
      throw new BadInputException(
          "The cluster file names \"%s\", and the runs are from %s. Correct its name."
              .formatted(declared.name(), String.join(" and ", clusters)));
    }
    List<String> notes = new ArrayList<>();
    clusters.stream()
        .filter(cluster -> !accounts.rates().containsKey(cluster))
        .forEach(
            cluster ->
                notes.add(
                    "Cluster \"%s\" has no price. Give its file usd_per_gb_hour, usd_per_month, or a node_type of the catalogue."
                        .formatted(cluster)));
    if (dimension == CostReport.Dimension.TEAM && !hasTeams) {
      notes.add("No job has a team. Give a file of teams with --teams.");
    }
    CostText text =
        new CostText(
            dimension,
            report.lines(per),
            report
                .trend(
                    Objects.requireNonNullElse(per, CostReport.CalendarUnit.WEEK),
                    LocalDate.now(ZoneOffset.UTC))
                .orElse(null),
            notes);
    output.print(text.json(), text.csv(), text::print);
  }
}
