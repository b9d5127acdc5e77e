package io.jobfit.cli.sizing;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.NodeOptions;
import io.jobfit.cli.options.PolicyOption;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.options.SourceOptions;
import io.jobfit.cli.output.Output;
import io.jobfit.core.BadInputException;
import io.jobfit.core.sizing.NodeEvidence;
import io.jobfit.core.sizing.Query;
import io.jobfit.core.sizing.Sizer;
import io.jobfit.core.sizing.SizingResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "size",
    description = "Find the cluster and the settings that a workload needs, and what it will cost.",
    footerHeading = "%nExample:%n",
    footer = "  jobfit size conf/queries/cheapest-in-time.yaml --from test-resources/history")
public final class SizeCommand implements Runnable {
  @Parameters(paramLabel = "QUERY.yaml", description = "The query. conf/queries has examples.")
  String query = "";

  @Mixin SourceOptions source;
  @Mixin NodeOptions nodes;
  @Mixin PolicyOption policy;
  @Mixin Output output;

  @Override
  public void run() {
    RunSources sources =
        nodes.timings != null && !source.isGiven() ? RunSources.NONE : source.read();
    NodeEvidence evidence = nodes.evidence(sources);
    Query asked = QueryFiles.query(query, evidence.catalogue());
    SizingResult answer =
        new Sizer(sources.jobs(), evidence, policy.read(sources), InstalledEngines.ALL.simulator())
            .answer(asked);
    if (answer.candidates().isEmpty()) {
      throw new BadInputException(answer.summary() + " " + String.join(" ", answer.notes()));
    }
    SizingText text = new SizingText(answer);
    output.print(text.json(), text.csv(), text::print);
  }
}
