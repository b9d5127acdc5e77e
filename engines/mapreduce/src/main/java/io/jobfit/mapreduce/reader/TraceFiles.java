package io.jobfit.mapreduce.reader;

import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.LogContent.CompanionReport;
import io.jobfit.core.files.SourceFile;
import io.jobfit.mapreduce.conf.RawConf;
import io.jobfit.mapreduce.run.Attempt;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.starfish.InputPaths;
import io.jobfit.mapreduce.starfish.TaskTrace;
import io.jobfit.mapreduce.starfish.TraceLines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a run's attempts the Starfish traces that are named after them. */
public final class TraceFiles {

  private final List<Attempt> attempts;
  private final Map<String, Integer> places = new HashMap<>();
  private final boolean mapOnly;
  private final InputPaths inputs;

  private TraceFiles(Run run, @Nullable RawConf conf) {
    this.attempts = new ArrayList<>(run.attempts());
    this.mapOnly = run.reduces() == 0;
    this.inputs = new InputPaths(conf == null ? List.of() : conf.inputPaths());
    for (int place = 0; place < attempts.size(); place++) {
      places.put(nameOf(attempts.get(place)), place);
    }
  }

  /** Never throws. Of several files for one attempt, the first that is whole is taken. */
  public static LogContent.ParsedJob attach(
      Run run, @Nullable RawConf conf, List<SourceFile> traces, FileOpener opener) {
    if (traces.isEmpty()) {
      return new LogContent.ParsedJob(run, List.of());
    }
    TraceFiles files = new TraceFiles(run, conf);
    List<CompanionReport> reports = new ArrayList<>();
    for (SourceFile trace : traces) {
      reports.add(files.read(trace, opener));
    }
    return new LogContent.ParsedJob(run.withAttempts(files.attempts), reports);
  }

  /** The run, with the traces that an earlier reading had and whose files may since have gone. */
  public static Run keeping(Run earlier, Run run) {
    if (!earlier.profiled()) {
      return run;
    }
    Map<String, Attempt> before = new HashMap<>();
    earlier.attempts().forEach(attempt -> before.put(nameOf(attempt), attempt));
    List<Attempt> attempts = new ArrayList<>();
    for (Attempt attempt : run.attempts()) {
      Attempt same = before.getOrDefault(nameOf(attempt), attempt);
      attempts.add(same.withTrace(null).equals(attempt) ? same : attempt);
    }
    return run.withAttempts(attempts);
  }

  private static String nameOf(Attempt attempt) {
    return attempt.kind() + " " + attempt.task() + " " + attempt.number();
  }

  private CompanionReport read(SourceFile file, FileOpener opener) {
    Integer place =
        FileNames.attemptsInName(file).stream()
            .map(places::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (place == null) {
      return skip(file, "the trace of an attempt that the history lacks");
    }
    Attempt attempt = attempts.get(place);
    if (attempt.outcome() != Attempt.AttemptStatus.SUCCEEDED) {
      return skip(file, "the trace of an attempt that did not succeed");
    }
    if (attempt.trace() != null) {
      return skip(file, "a duplicate: its attempt already has a trace");
    }
    try (InputStream raw = opener.open(file.path());
        InputStream stream = Gzip.unwrap(raw)) {
      TraceLines lines = TraceLines.read(stream);
      if (lines == null) {
        return skip(file, "HPROF's output, not a Starfish trace");
      }
      if (attempt.kind() == Attempt.Kind.SETUP || attempt.kind() == Attempt.Kind.CLEANUP) {
        return new CompanionReport(
            file, FileVerdict.WHOLE, ""); // It has no more to tell than the history.
      }
      if (!lines.hasPhases()) {
        return skip(file, "a trace that times no phase");
      }
      attempts.set(place, attempt.withTrace(TaskTrace.of(lines, attempt, mapOnly, inputs)));
      return new CompanionReport(file, FileVerdict.WHOLE, "");
    } catch (IOException e) {
      return new CompanionReport(file, ReadErrors.verdict(e), ReadErrors.reason(e));
    }
  }

  private static CompanionReport skip(SourceFile file, String reason) {
    return new CompanionReport(file, FileVerdict.UNRELATED, reason);
  }
}
