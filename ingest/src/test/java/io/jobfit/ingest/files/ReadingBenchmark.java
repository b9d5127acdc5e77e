package io.jobfit.ingest.files;

import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.ingest.SharedData;
import io.jobfit.mapreduce.reader.MapReduceLogReader;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.testing.Recorded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;

/** Times reading every history and configuration under a folder, beside Hadoop's own classes. */
final class ReadingBenchmark {
  private static final int WARM_UP_ROUNDS = 4;
  private static final int ROUNDS = 7;

  private interface Reader {
    /** Returns the number of tasks, and reads one setting so that the configuration is parsed. */
    int read(Path history) throws IOException;
  }

  private ReadingBenchmark() {}

  public static void main(String[] args) throws IOException {
    List<Path> histories;
    try (Stream<Path> files = Files.walk(args.length > 0 ? Path.of(args[0]) : SharedData.hive())) {
      histories = files.filter(file -> file.toString().endsWith(".jhist")).toList();
    }
    FileSystem local = FileSystem.getLocal(new Configuration()).getRaw();
    Reader hadoop =
        history -> {
          Configuration conf = new Configuration(false);
          conf.addResource(new org.apache.hadoop.fs.Path(Recorded.confOf(history).toUri()));
          Objects.requireNonNull(conf.getRaw("mapreduce.job.name"));
          return (int)
              new JobHistoryParser(local, new org.apache.hadoop.fs.Path(history.toUri()))
                  .parse()
                  .getTotalMaps();
        };
    Reader jobfit =
        history -> {
          List<SourceFile> conf =
              List.of(new SourceFile(Recorded.confOf(history).toString(), 1, 1));
          LogContent content =
              new MapReduceLogReader()
                  .read(
                      new SourceFile(history.toString(), Files.size(history), 1),
                      "c",
                      job -> conf,
                      InputFiles.SITE::open);
          return ((Run) content.jobs().get(0).run()).maps();
        };

    List<Double> ratios = new ArrayList<>();
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      double theirs = millisEach(hadoop, histories);
      double ours = millisEach(jobfit, histories);
      if (round >= 0) {
        ratios.add(theirs / ours);
        System.out.printf("Hadoop %.2f ms a job, jobfit %.2f ms%n", theirs, ours);
      }
    }
    Collections.sort(ratios);
    System.out.printf(
        "%d jobs: %.1f times as fast (median; %.1f to %.1f)%n",
        histories.size(), ratios.get(ROUNDS / 2), ratios.get(0), ratios.get(ROUNDS - 1));
  }

  private static double millisEach(Reader reader, List<Path> histories) throws IOException {
    long start = System.nanoTime();
    long tasks = 0;
    for (Path history : histories) {
      tasks += reader.read(history);
    }
    if (tasks == 0) {
      throw new IllegalStateException("No task was read.");
    }
    return (System.nanoTime() - start) / 1e6 / histories.size();
  }
}
