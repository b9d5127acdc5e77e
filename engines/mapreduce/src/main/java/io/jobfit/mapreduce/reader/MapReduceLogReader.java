package io.jobfit.mapreduce.reader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jobfit.core.BadInputException;
import io.jobfit.core.engine.LogReader;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.LogContent.CompanionReport;
import io.jobfit.core.files.SourceFile;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.conf.ConfReader;
import io.jobfit.mapreduce.conf.RawConf;
import io.jobfit.mapreduce.history.HistoryReader;
import io.jobfit.mapreduce.history.JobLog;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.settings.MistypedKeys;
import io.jobfit.mapreduce.starfish.ProfileReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Reads job history with its configurations and traces, and Starfish's profile XML. */
public final class MapReduceLogReader implements LogReader<Run> {
  private static final int HEAD_BYTES = 4096;

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Optional<Companion> asCompanion(SourceFile file) {
    String configured = FileNames.confOf(file);
    return configured != null
        ? Optional.of(new Companion(configured, true, "a configuration that no history needed"))
        : Optional.ofNullable(FileNames.traceOf(file))
            .map(job -> new Companion(job, false, "a task trace whose job has no history here"));
  }

  @Override
  public Optional<String> jobInName(SourceFile file) {
    return Optional.ofNullable(FileNames.jobInName(file));
  }

  @Override
  public Comparator<Run> completeness() {
    return Runs.COMPLETENESS;
  }

  @Override
  public boolean isSameJob(Run a, Run b) {
    return LogReader.super.isSameJob(a, b) && a.maps() == b.maps() && a.reduces() == b.reduces();
  }

  @Override
  public Run merge(Run stored, Run reread) {
    return TraceFiles.keeping(stored, reread);
  }

  @Override
  public LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files) {
    HistoryReader.History history;
    try (InputStream raw = files.open(log.path());
        InputStream stream = new BufferedInputStream(Gzip.unwrap(raw))) {
      stream.mark(HEAD_BYTES);
      String head = new String(stream.readNBytes(HEAD_BYTES), ISO_8859_1);
      stream.reset();
      if (ProfileReader.recognizes(head)) {
        return profile(log, stream, cluster);
      }
      history = HistoryReader.read(stream);
      if (history == null) {
        return notHistory(log, head);
      }
    } catch (IOException e) {
      return LogContent.without(ReadErrors.verdict(e), ReadErrors.reason(e));
    } catch (RuntimeException e) {
      // Only the class: a parser's message may quote the file.
      return LogContent.without(
          FileVerdict.UNREADABLE, "cannot be read: " + e.getClass().getName());
    }
    List<LogContent.ParsedJob> jobs =
        history.jobs().stream()
            .map(
                job ->
                    complete(job, cluster, log.nearestFirst(companions.apply(job.jobId())), files))
            .toList();
    String problem = history.problem();
    return problem == null
        ? new LogContent(FileVerdict.WHOLE, "", jobs, null)
        : new LogContent(FileVerdict.DAMAGED, problem, jobs, null);
  }

  /**
   * Reads one configuration by itself.
   *
   * @throws BadInputException if it is missing or is no Hadoop configuration
   */
  public static JobConf readConf(String path, FileOpener files) {
    try {
      RawConf conf = conf(path, files);
      MistypedKeys.refuse(path, conf.keys());
      return conf.kept();
    } catch (IOException e) {
      throw new BadInputException(path + ": " + ReadErrors.reason(e), e);
    }
  }

  private static RawConf conf(String path, FileOpener files) throws IOException {
    try (InputStream raw = files.open(path);
        InputStream stream = Gzip.unwrap(raw)) {
      return ConfReader.read(stream);
    }
  }

  /** With the first configuration that can be read, and all traces. */
  private static LogContent.ParsedJob complete(
      JobLog job, String cluster, List<SourceFile> companions, FileOpener files) {
    List<CompanionReport> reports = new ArrayList<>();
    RawConf conf = null;
    for (SourceFile file : companions) {
      if (conf == null && FileNames.confOf(file) != null) {
        try {
          conf = conf(file.path(), files);
          reports.add(new CompanionReport(file, FileVerdict.WHOLE, ""));
        } catch (IOException e) {
          reports.add(new CompanionReport(file, ReadErrors.verdict(e), ReadErrors.reason(e)));
        }
      }
    }
    LogContent.ParsedJob traced =
        TraceFiles.attach(
            Runs.of(job, conf, cluster),
            conf,
            companions.stream().filter(file -> FileNames.traceOf(file) != null).toList(),
            files);
    reports.addAll(traced.companions());
    return new LogContent.ParsedJob(traced.run(), reports);
  }

  private static LogContent profile(SourceFile file, InputStream xml, String cluster)
      throws IOException {
    String id =
        Objects.requireNonNullElse(
            FileNames.jobInName(file), file.name().replaceFirst("(?<=.)(\\.xml)?(\\.gz)?$", ""));

    return new LogContent(
        FileVerdict.WHOLE,
        "",
        List.of(),
        MapReduceCodecs.encode(ProfileReader.read(xml, cluster, id)));
  }

  private static LogContent notHistory(SourceFile file, String head) {
    String name = file.name();
    if (head.contains("\"TEZ_")
        || head.contains("\"tez_")
        || name.matches("dag_\\d+_\\d+_\\d+.*|history\\.txt\\.appattempt_.*")) {
      return foreign("a Tez log");
    }
    if (head.contains("SparkListener")
        || name.matches(
            "(?:events_\\d+_)?(?:application_|app-|local-)[\\d_-]+\\.(?:lz4|lzf|snappy|zstd).*")) {
      return foreign("a Spark event log");
    }
    if (FileNames.namedLikeHistory(file)) {
      String what = head.isEmpty() ? "empty" : "not a job history in any known format";
      return LogContent.without(FileVerdict.DAMAGED, what);
    }
    return LogContent.without(
        FileVerdict.UNRELATED,
        head.contains("<configuration")
            ? "a configuration whose name does not end in job_ID_conf.xml"
            : "not a job history");
  }

  private static LogContent foreign(String what) {
    return LogContent.without(FileVerdict.FOREIGN, what + ", not MapReduce job history");
  }
}
