package io.jobfit.testbed;

import io.jobfit.testbed.corpus.ImitatedType;
import io.jobfit.testbed.corpus.MoveTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "try-move",
    description =
        "Tunes two jobs from a small run on one node type, and runs them on more data on another.",
    footer = "%nExample: bin/testbed try-move --recorded target/node-types --out target/move")
final class TryMoveCommand implements Callable<Integer> {
  @Option(
      names = "--recorded",
      required = true,
      paramLabel = "DIR",
      description = "What record-node wrote.")
  Path recorded = Path.of("");

  @Mixin NewFolderOption out = new NewFolderOption();

  @Option(
      names = "--scale",
      paramLabel = "X",
      description =
          "The size of the small run's files, as for the workloads. Default: ${DEFAULT-VALUE}.")
  double scale = 4;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Where the small run is: throttled or single. Default: throttled.")
  ImitatedType type = ImitatedType.THROTTLED;

  @Mixin CacheOption cache = new CacheOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    new MoveTrial(type, recorded.toAbsolutePath(), Files.createDirectory(out.folder()))
        .run(scale, cache.folder(), System.out);
    return 0;
  }
}
