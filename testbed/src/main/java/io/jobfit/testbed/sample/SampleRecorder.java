package io.jobfit.testbed.sample;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.v2.jobhistory.FileNameIndexUtils;

/** Records the sample run by run, so that a recording that was cut short can be taken up again. */
public final class SampleRecorder {
  private final Path out;
  private final PrintStream report;

  public SampleRecorder(Path out, PrintStream report) {
    this.out = out;
    this.report = report;
  }

  /** Records the missing runs among those whose label contains {@code only}, and reports on all. */
  public void record(Pattern only) throws IOException, InterruptedException {
    List<SampleRun> chosen =
        SamplePlan.runs().stream().filter(run -> only.matcher(run.label()).find()).toList();
    if (chosen.isEmpty()) {
      throw new IllegalArgumentException(
          "No run matches \"%s\". The runs are %s."
              .formatted(only, SamplePlan.runs().stream().map(SampleRun::label).toList()));
    }
    report.println(RunFigures.HEADING);
    List<SampleRun> missing = new ArrayList<>();
    for (SampleRun run : chosen) {
      Optional<Path> history = recorded(run);
      if (history.isPresent()) {
        report.println(RunFigures.row(run.label(), history.get()));
      } else {
        missing.add(run);
      }
    }
    if (missing.isEmpty()) {
      return;
    }
    try (LocalCluster cluster = LocalCluster.start(NodeSize.TWO_CORES)) {
      for (SampleRun run : missing) {
        report.println(RunFigures.row(run.label(), execute(run, cluster)));
      }
    }
  }

  private Optional<Path> recorded(SampleRun run) throws IOException {
    Path folder = Files.createDirectories(out.resolve(run.folder()));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jhist")).toList()) {
        String jobName =
            FileNameIndexUtils.getIndexInfo(file.getFileName().toString()).getJobName();
        if (run.jobName().equals(jobName)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  private Path execute(SampleRun run, LocalCluster cluster)
      throws IOException, InterruptedException {
    run.execute(cluster, run.job() != SampleJob.PAGE_INDEX);
    cluster.fileSystem().delete(run.output(), true);
    return cluster.saveNewHistory(out.resolve(run.folder())).get(0);
  }
}
