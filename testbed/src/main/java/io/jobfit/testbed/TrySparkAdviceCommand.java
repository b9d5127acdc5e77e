package io.jobfit.testbed;

import io.jobfit.testbed.spark.SparkApplication;
import io.jobfit.testbed.spark.SparkTrials;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "try-spark-advice",
    description =
        "Runs Spark applications as they are set, as jobfit advises and by rules of thumb. Fails if"
            + " a result changes.",
    footer = "%nExample: bin/testbed try-spark-advice --spark-home /opt/spark --out /tmp/trials")
final class TrySparkAdviceCommand implements Callable<Integer> {
  @Mixin NewFolderOption out = new NewFolderOption();

  @Option(
      names = "--spark-home",
      required = true,
      paramLabel = "DIR",
      description = "Spark 3.5 or later, with PySpark.")
  Path sparkHome = Path.of("");

  @Option(names = "--scale", paramLabel = "X", description = "TPC-H's scale factor. Default: 0.3.")
  double scale = 0.3;

  @Mixin OnlyOption only = new OnlyOption();

  @Override
  public Integer call() throws IOException, InterruptedException {

    List<SparkApplication> chosen = only.among(SparkApplication.values(), SparkApplication::title);
    return new SparkTrials(out.folder(), System.out).run(sparkHome.toAbsolutePath(), scale, chosen)
        ? 0
        : 1;
  }
}
