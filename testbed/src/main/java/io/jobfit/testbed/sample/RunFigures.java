package io.jobfit.testbed.sample;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.jspecify.annotations.Nullable;

/** What a recorded run cost, as Hadoop's own parser reads it from the history. */
final class RunFigures {
  private static final String COLUMNS = "%-36s %-9s %4s %7s %7s %9s %6s %6s %9s";

  static final String HEADING =
      COLUMNS.formatted(
          "run",
          "status",
          "maps",
          "reduces",
          "seconds",
          "task MB-s",
          "spills",
          "map MB",
          "reduce MB");

  private RunFigures() {}

  static String row(String label, Path history) throws IOException {
    var path = new org.apache.hadoop.fs.Path(history.toAbsolutePath().toFile().toURI());
    JobInfo job =
        new JobHistoryParser(FileSystem.getLocal(new Configuration()).getRaw(), path).parse();
    Counters total = job.getTotalCounters();
    Counters maps = job.getMapCounters();
    long megabyteMillis =
        value(total, JobCounter.MB_MILLIS_MAPS) + value(total, JobCounter.MB_MILLIS_REDUCES);
    double spillsPerRecord =
        (double) value(maps, TaskCounter.SPILLED_RECORDS)
            / Math.max(1, value(maps, TaskCounter.MAP_OUTPUT_RECORDS));
    return COLUMNS.formatted(
        label,
        job.getJobStatus(),
        job.getTotalMaps(),
        job.getTotalReduces(),
        String.format(Locale.ROOT, "%.1f", (job.getFinishTime() - job.getLaunchTime()) / 1000.0),
        megabyteMillis / 1000,
        String.format(Locale.ROOT, "%.2f", spillsPerRecord),
        value(total, TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX) >> 20,
        value(total, TaskCounter.REDUCE_PHYSICAL_MEMORY_BYTES_MAX) >> 20);
  }

  private static long value(@Nullable Counters counters, Enum<?> counter) {
    return counters == null ? 0 : counters.findCounter(counter).getValue();
  }
}
