package io.jobfit.testbed;

import io.jobfit.testbed.sample.AdviceTrials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "try-advice",
    description =
        "Runs four badly set jobs as they are and as jobfit advises. Fails if an output changes.",
    footer = "%nExample: bin/testbed try-advice --out /tmp/trials --only sessionize")
final class TryAdviceCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the runs' history.")
  Path out = Path.of("");

  @Option(names = "--repeats", paramLabel = "N", description = "Runs of each setting. Default: 2.")
  int repeats = 2;

  @Option(
      names = "--objective",
      paramLabel = "NAME",
      description = "As for jobfit tune. Default: balanced.")
  String objective = "balanced";

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only jobs whose name contains this.")
  Pattern only = Pattern.compile("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.exists(out) || repeats < 1) {
      throw new IllegalArgumentException(
          "--out must not exist yet, and --repeats must be at least 1.");
    }
    return new AdviceTrials(out.toAbsolutePath(), repeats, objective, System.out).run(only) ? 0 : 1;
  }
}
