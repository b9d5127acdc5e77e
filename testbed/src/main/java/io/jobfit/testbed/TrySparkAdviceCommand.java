package io.jobfit.testbed;

import io.jobfit.testbed.spark.SparkApplication;
import io.jobfit.testbed.spark.SparkTrials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "try-spark-advice",
    description =
        "Runs Spark applications as they are set, as jobfit advises and by rules of thumb. Fails if"
            + " a result changes.",
    footer = "%nExample: bin/testbed try-spark-advice --spark-home /opt/spark --out /tmp/trials")
final class TrySparkAdviceCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder for the logs and the store.")
  Path out = Path.of("");

  @Option(
      names = "--spark-home",
      required = true,
      paramLabel = "DIR",
      description = "Spark 3.5 or later, with PySpark.")
  Path sparkHome = Path.of("");

  @Option(names = "--scale", paramLabel = "X", description = "TPC-H's scale factor. Default: 0.3.")
  double scale = 0.3;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only applications whose name contains this.")
  Pattern only = Pattern.compile("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.exists(out)) {
      throw new IllegalArgumentException("--out must not exist yet.");
    }
    List<SparkApplication> chosen =
        Stream.of(SparkApplication.values())
            .filter(one -> only.matcher(one.title()).find())
            .toList();
    return new SparkTrials(out.toAbsolutePath(), System.out)
            .run(sparkHome.toAbsolutePath(), scale, chosen)
        ? 0
        : 1;
  }
}
