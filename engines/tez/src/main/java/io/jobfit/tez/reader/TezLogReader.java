package io.jobfit.tez.reader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.engine.LogReader;
import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.LogContent.CompanionReport;
import io.jobfit.core.files.LogContent.ParsedJob;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.RunStatus;
import io.jobfit.tez.history.HistoryEvent;
import io.jobfit.tez.history.Session;
import io.jobfit.tez.run.TezRun;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads Tez's history as text, as protobuf, and as the timeline service's entity logs. The files of
 * one session in one form are parts of one log.
 */
public final class TezLogReader implements LogReader<TezRun> {
  private static final int HEAD_BYTES = 8192;
  private static final LogContent NOT_A_LOG =
      LogContent.without(FileVerdict.UNRELATED, "not Tez's history");

  /** The groups are the form's prefix and the application's number. */
  private static final Pattern PART =
      Pattern.compile(
          "(?:(history\\.txt\\.)appattempt|(?:summary|domain|entity)(log-)(?:appattempt|timelineEntityGroupId)|appattempt|dag)_(\\d+)_0*(\\d+)_\\w+(?:\\.gz)?");

  private static final Pattern OWN_FOLDERS =
      Pattern.compile(
          "(?:(?:(?:app_data|dag_data|dag_meta)/)?date=[^/]*/|appattempt_\\w+/)?[^/]*$");

  /** The session's own file comes first, since it stays while the others come. */
  private static final Comparator<SourceFile> PART_ORDER =
      Comparator.comparing((SourceFile file) -> !file.name().startsWith("summarylog-"))
          .thenComparing(SourceFile::path);

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Optional<Companion> asCompanion(SourceFile file) {
    return Optional.empty();
  }

  @Override
  public Optional<String> partOf(SourceFile file) {
    Matcher name = PART.matcher(file.name());
    if (!name.matches()) {
      return Optional.empty();
    }
    String form = name.group(1) != null ? "text" : name.group(2) != null ? "timeline" : "protobuf";
    return Optional.of(
        OWN_FOLDERS.matcher(file.path()).replaceFirst("")
            + form
            + "_"
            + name.group(3)
            + "_"
            + name.group(4));
  }

  @Override
  public Optional<String> jobInName(SourceFile file) {
    return Optional.empty();
  }

  @Override
  public Comparator<TezRun> completeness() {
    return Comparator.comparing((TezRun run) -> run.status() != RunStatus.INCOMPLETE)
        .thenComparing(TezRun::hasConf)
        .thenComparingInt(TezRun::tasks)
        .thenComparingLong(TezRun::sessionMbMs);
  }

  @Override
  public LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files) {
    TreeSet<SourceFile> parts = new TreeSet<>(PART_ORDER);
    parts.add(log);
    partOf(log).map(companions).ifPresent(parts::addAll);
    if (!parts.first().equals(log)) {
      return LogContent.without(
          FileVerdict.WHOLE, "a part of the log that begins in " + parts.first().name());
    }
    try {
      return read(parts, cluster, files);
    } catch (RuntimeException e) {
      // Only the class: a message may quote the file.
      return LogContent.without(
          FileVerdict.UNREADABLE, "cannot be read: " + e.getClass().getName());
    }
  }

  private LogContent read(Collection<SourceFile> parts, String cluster, FileOpener files) {
    Session session = new Session();
    List<CompanionReport> reports =
        parts.stream().map(part -> read(part, files, session::accept)).toList();
    List<ParsedJob> jobs = new ArrayList<>();
    for (TezRun run : session.runs(cluster)) {
      jobs.add(new ParsedJob(run, jobs.isEmpty() ? reports.subList(1, reports.size()) : List.of()));
    }
    CompanionReport own = reports.get(0);
    if (!jobs.isEmpty() || own.verdict() != FileVerdict.WHOLE) {
      return new LogContent(own.verdict(), own.reason(), jobs, null);
    }
    return reports.stream()
        .filter(part -> part.verdict() != FileVerdict.WHOLE)
        .findFirst()
        .map(part -> LogContent.without(part.verdict(), part.file().name() + ": " + part.reason()))
        .orElse(
            session.hasBegun()
                ? LogContent.without(
                    FileVerdict.WHOLE, "the log of a Tez session that has run no DAG")
                : NOT_A_LOG);
  }

  private CompanionReport read(SourceFile file, FileOpener files, Consumer<HistoryEvent> events) {
    boolean named = partOf(file).isPresent();
    try (InputStream raw = new BufferedInputStream(files.open(file.path()));
        InputStream plain =
            head(raw).startsWith("\u001f\u008b")
                ? new BufferedInputStream(new GZIPInputStream(raw))
                : raw) {
      String head = head(plain);
      // Without the zero bytes of UTF-16.
      String text = head.replace("\0", "");
      // Hive's own log of queries has the same header, and lies beside Tez's.
      if (head.startsWith("SEQ")
          && (named || (head.contains("org.apache.tez.") && !file.name().startsWith("hive_")))) {
        ProtoRecords.read(plain, events);
      } else if (text.matches("(?s)\\W{0,8}\\{.*") && (named || text.contains("\"TEZ_"))) {
        boolean utf16 = head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff");
        EntityLines.read(new InputStreamReader(plain, utf16 ? UTF_16 : UTF_8), events);
      } else if (named) {
        throw new DamagedHistoryException(
            head.isEmpty()
                ? "empty, or its session has yet to write to it"
                : "not Tez's history in any known format");
      } else {
        return new CompanionReport(file, NOT_A_LOG.verdict(), NOT_A_LOG.reason());
      }
      return new CompanionReport(file, FileVerdict.WHOLE, "");
    } catch (DamagedHistoryException e) {
      return new CompanionReport(file, FileVerdict.DAMAGED, String.valueOf(e.getMessage()));
    } catch (ZipException | EOFException e) {
      return new CompanionReport(
          file, FileVerdict.DAMAGED, "the gzip data is cut short or corrupt");
    } catch (IOException e) {
      return new CompanionReport(file, FileVerdict.UNREADABLE, FileErrors.describe(e));
    }
  }

  private static String head(InputStream in) throws IOException {
    in.mark(HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.reset();
    return new String(head, ISO_8859_1);
  }
}
