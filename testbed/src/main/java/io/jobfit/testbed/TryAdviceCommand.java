package io.jobfit.testbed;

import io.jobfit.testbed.sample.AdviceTrials;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "try-advice",
    description =
        "Runs four badly set jobs as they are and as jobfit advises. Fails if an output changes.",
    footer = "%nExample: bin/testbed try-advice --out /tmp/trials --only sessionize")
final class TryAdviceCommand implements Callable<Integer> {
  @Mixin NewFolderOption out = new NewFolderOption();

  @Option(names = "--repeats", paramLabel = "N", description = "Runs of each setting. Default: 2.")
  int repeats = 2;

  @Option(
      names = "--objective",
      paramLabel = "NAME",
      description = "As for jobfit tune. Default: balanced.")
  String objective = "balanced";

  @Mixin OnlyOption only = new OnlyOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (repeats < 1) {
      throw new IllegalArgumentException("--repeats must be at least 1.");
    }
    return new AdviceTrials(out.folder(), repeats, objective, System.out).run(only.pattern) ? 0 : 1;
  }
}
