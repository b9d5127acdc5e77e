package io.jobfit.testbed;

import io.jobfit.testbed.corpus.Bottleneck;
import io.jobfit.testbed.corpus.BottleneckRecorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "record-bottleneck",
    description =
        "Records four variants of a job on a node whose disk, network or CPU is throttled.",
    footer =
        "%nExample: bin/testbed record-bottleneck --throttle disk --workload join --out"
            + " target/bottlenecks")
final class RecordBottleneckCommand implements Callable<Integer> {
  @Option(
      names = "--throttle",
      required = true,
      paramLabel = "WHAT",
      description = "disk, network or cpu. Each needs root.")
  Bottleneck bottleneck = Bottleneck.CPU;

  @Option(
      names = "--workload",
      required = true,
      paramLabel = "NAME",
      description = "A job of the corpus, whose first stage is run.")
  String workload = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Gets the history, in WORKLOAD/WHAT/VARIANT.")
  Path out = Path.of("");

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "The size of each of its two input files. Default: ${DEFAULT-VALUE}.")
  double scale = 3;

  @Mixin CacheOption cache = new CacheOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    new BottleneckRecorder(bottleneck, workload, out.toAbsolutePath())
        .record(scale, cache.folder(), System.out);
    return 0;
  }
}
