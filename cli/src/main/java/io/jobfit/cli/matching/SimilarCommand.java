package io.jobfit.cli.matching;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.options.JobOptions;
import io.jobfit.cli.options.RunSources;
import io.jobfit.cli.output.Output;
import io.jobfit.cli.output.Rows;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.run.Run;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "similar",
    description = {
      "Find the other runs whose maps and reducers are most like a job's, and say why.",
      "Runs are compared by their features, and never by their family."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit similar --job sessionize --from test-resources/history")
public final class SimilarCommand implements Callable<Integer> {
  @Mixin JobOptions job;
  @Mixin MatchOptions matching;
  @Mixin Output output;

  @Override
  public Integer call() throws IOException {
    RunSources sources = job.sources.read();
    Run run = InstalledEngines.requireMapReduce(job.find(sources).baseline());
    Match match =
        new ProfileLibrary(sources, matching.jars, output.err()).match(run, matching.matcher);
    Rows stages = MatchText.stageTable();
    output.print(
        MatchText.json(match).with("stages", MatchText.stages(match, stages)),
        MatchText.json(match).asRow(),
        out -> {
          out.println(MatchText.line(match));
          out.println();
          stages.printTable(out);
        });
    return ExitCode.OK;
  }
}
