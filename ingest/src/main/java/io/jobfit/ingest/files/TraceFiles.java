package io.jobfit.ingest.files;

import io.jobfit.core.run.Attempt;
import io.jobfit.core.run.Run;
import io.jobfit.ingest.conf.RawConf;
import io.jobfit.ingest.files.Content.Verdict;
import io.jobfit.ingest.starfish.InputPaths;
import io.jobfit.ingest.starfish.TaskTrace;
import io.jobfit.ingest.starfish.TraceLines;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a run's attempts the Starfish traces that are named after them. */
public final class TraceFiles {
  /** The reason to skip a trace. */
  public static final String UNUSED = "a task trace whose job has no history here";

  /**
   * What became of one trace: {@code WHOLE} if the run has all that it tells.
   *
   * @param reason empty for a whole one
   */
  public record Report(SourceFile file, Verdict verdict, String reason) {}

  /** The run with its traces, and a report on each file. */
  public record Result(Run run, List<Report> reports) {}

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
  public static Result attach(
      Run run,
      @Nullable RawConf conf,
      List<SourceFile> traces,
      Function<String, Storage> storages) {
    if (traces.isEmpty()) {
      return new Result(run, List.of());
    }
    TraceFiles files = new TraceFiles(run, conf);
    List<Report> reports = new ArrayList<>();
    for (SourceFile trace : traces) {
      reports.add(files.read(trace, storages.apply(trace.path())));
    }
    return new Result(run.withAttempts(files.attempts), reports);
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

  private Report read(SourceFile file, Storage storage) {
    Integer place =
        file.attemptsInName().stream()
            .map(places::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (place == null) {
      return skip(file, "the trace of an attempt that the history lacks");
    }
    Attempt attempt = attempts.get(place);
    if (attempt.outcome() != Attempt.Outcome.SUCCEEDED) {
      return skip(file, "the trace of an attempt that did not succeed");
    }
    if (attempt.trace() != null) {
      return skip(file, "a duplicate: its attempt already has a trace");
    }
    try (InputStream raw = storage.open(file.path());
        InputStream stream = Gzip.unwrap(raw)) {
      TraceLines lines = TraceLines.read(stream);
      if (lines == null) {
        return skip(file, "HPROF's output, not a Starfish trace");
      }
      if (attempt.kind() == Attempt.Kind.SETUP || attempt.kind() == Attempt.Kind.CLEANUP) {
        return new Report(file, Verdict.WHOLE, ""); // It has no more to tell than the history.
      }
      if (!lines.hasPhases()) {
        return skip(file, "a trace that times no phase");
      }
      attempts.set(place, attempt.withTrace(TaskTrace.of(lines, attempt, mapOnly, inputs)));
      return new Report(file, Verdict.WHOLE, "");
    } catch (IOException e) {
      return new Report(
          file, Content.isDamage(e) ? Verdict.DAMAGED : Verdict.UNREADABLE, Content.reason(e));
    }
  }

  private static Report skip(SourceFile file, String reason) {
    return new Report(file, Verdict.UNRELATED, reason);
  }
}
