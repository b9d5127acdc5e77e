package io.jobfit.testbed;

import io.jobfit.testbed.sample.SampleRecorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "record-sample",
    description = "Records the runs of the sample that DIR/history and DIR/mended still lack.",
    footer = "%nExample: bin/testbed record-sample --out /tmp/sample --only sessionize")
final class RecordSampleCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Default: the project's test-resources.")
  Path out = Path.of(System.getProperty("jobfit.root", "."), "test-resources");

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description =
          "Only runs whose label contains this. A label is like 'mended/sessionize 2026-03-03'.")
  Pattern only = Pattern.compile("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    new SampleRecorder(out, System.out).record(only);
    return 0;
  }
}
