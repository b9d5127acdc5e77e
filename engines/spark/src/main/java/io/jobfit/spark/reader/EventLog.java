package io.jobfit.spark.reader;

import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.spark.events.Application;
import io.jobfit.spark.events.EventReader;
import io.jobfit.spark.run.SparkRun;
import io.jobfit.spark.run.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads the files of one log in order, and gives each its verdict. */
final class EventLog {
  private final FileOpener files;
  private final Application application = new Application();
  private final Map<SourceFile, LogContent.CompanionReport> reports = new LinkedHashMap<>();
  private boolean recognized;

  EventLog(FileOpener files) {
    this.files = files;
  }

  /** Reads a log that is one file, which has been opened and found to be one. */
  LogContent readSingle(SourceFile file, LogText text, String cluster) throws IOException {
    boolean running = file.name().contains(".inprogress");
    recognized = true;
    readEvents(file, text, running);
    return finish(file, file, running, cluster);
  }

  /**
   * @param parts in order. The first is the file that the result is about
   */
  LogContent readParts(List<SourceFile> parts, String cluster) {
    NavigableMap<Long, List<SourceFile>> plain = numbered(parts, PartName.Kind.EVENTS);
    NavigableMap<Long, List<SourceFile>> compacted = numbered(parts, PartName.Kind.COMPACTED);
    parts.forEach(part -> report(part, FileVerdict.WHOLE, ""));
    // The history server deletes the parts that it has compacted. While they are all there, they
    // tell more.
    boolean useCompacted =
        !compacted.isEmpty()
            && plain.headMap(compacted.lastKey(), true).size() < compacted.lastKey();
    if (useCompacted) {
      plain.headMap(compacted.lastKey(), true).clear();
      plain.put(compacted.lastKey(), compacted.lastEntry().getValue());
      application.note(Trait.COMPACTED);
    }
    boolean databricks = name(parts.get(0)).id().isEmpty();
    boolean running =
        databricks
            || (!numbered(parts, PartName.Kind.RUNNING).isEmpty()
                && numbered(parts, PartName.Kind.FINISHED).isEmpty());
    Set<SourceFile> used = new HashSet<>();
    SourceFile last = parts.get(0);
    long expected = useCompacted ? plain.firstKey() : 1;
    for (Map.Entry<Long, List<SourceFile>> copies : plain.entrySet()) {
      long number = copies.getKey();
      last = longest(copies.getValue());
      used.add(last);
      try (InputStream raw = files.open(last.path());
          LogText text = new LogText(raw)) {
        recognized |= EventReader.recognizes(text.head());
        if (recognized || !databricks) {
          readEvents(last, text, running && number == plain.lastKey());
        }
      } catch (IOException e) {
        report(last, FileVerdict.UNREADABLE, FileErrors.describe(e));
        application.note(Trait.EVENTS_MISSING);
      }
      if (!databricks && number > expected) {
        damaged(
            last,
            number == expected + 1
                ? "part %d of its log is missing".formatted(expected)
                : "parts %d to %d of its log are missing".formatted(expected, number - 1));
      }
      expected = number + 1;
    }
    for (SourceFile part : parts) {
      if (name(part).hasEvents() && !used.contains(part) && !part.equals(parts.get(0))) {
        report(
            part,
            FileVerdict.UNRELATED,
            "a duplicate: another file of its log covers the same part");
      }
    }
    if (!recognized
        && databricks
        && reports.values().stream()
            .noneMatch(report -> report.verdict() == FileVerdict.UNREADABLE)) {
      return SparkLogReader.NOT_A_LOG;
    }
    return finish(parts.get(0), last, running, cluster);
  }

  private static PartName name(SourceFile part) {
    return PartName.of(part).orElseThrow();
  }

  private static NavigableMap<Long, List<SourceFile>> numbered(
      List<SourceFile> parts, PartName.Kind kind) {
    return parts.stream()
        .filter(part -> name(part).kind() == kind)
        .collect(
            Collectors.groupingBy(part -> name(part).number(), TreeMap::new, Collectors.toList()));
  }

  /** A part may be there both packed and unpacked, and one copy may be older. */
  private SourceFile longest(List<SourceFile> copies) {
    SourceFile longest = copies.get(0);
    long most = -1;
    for (SourceFile copy : copies.size() == 1 ? List.<SourceFile>of() : copies) {
      long bytes = plainBytes(copy);
      if (bytes > most) {
        most = bytes;
        longest = copy;
      }
    }
    return longest;
  }

  private long plainBytes(SourceFile file) {
    try (InputStream raw = files.open(file.path());
        LogText text = new LogText(raw)) {
      return text.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      return -1;
    }
  }

  /**
   * @param growing whether Spark still writes to it, so that it may stop anywhere
   */
  private void readEvents(SourceFile file, LogText text, boolean growing) throws IOException {
    report(file, FileVerdict.WHOLE, "");
    EventReader events = new EventReader(application);
    events.read(text);
    if (!growing) {
      text.damage()
          .or(() -> Optional.of("cut short within its last event").filter(any -> events.isCut()))
          .ifPresent(why -> damaged(file, why));
    }
    events.damage().ifPresent(why -> damaged(file, why));
  }

  private void report(SourceFile file, FileVerdict verdict, String reason) {
    reports.put(file, new LogContent.CompanionReport(file, verdict, reason));
  }

  /** A file is named with the first thing that is wrong with it. */
  private void damaged(SourceFile file, String reason) {
    application.note(Trait.EVENTS_MISSING);
    if (Objects.requireNonNull(reports.get(file)).verdict() == FileVerdict.WHOLE) {
      report(file, FileVerdict.DAMAGED, reason);
    }
  }

  private LogContent finish(SourceFile first, SourceFile last, boolean running, String cluster) {
    if (running
        && !recognized
        && reports.values().stream().allMatch(report -> report.verdict() == FileVerdict.WHOLE)) {
      return SparkLogReader.NOT_BEGUN;
    }
    if (!application.hasStart() && !(running && application.isEmpty())) {
      damaged(first, "it has no event for the application's start");
    }
    if (!application.hasEnd() && !running && !application.isOfDatabricks()) {
      damaged(last, "it stops before the application's end");
    }
    Optional<SparkRun> run = application.toRun(cluster, PartName.idIn(first));
    if (run.isEmpty() && application.hasStart()) {
      damaged(first, "it does not give the application's id");
    }
    LogContent.CompanionReport own = Objects.requireNonNull(reports.remove(first));
    if (run.isEmpty() && own.verdict() == FileVerdict.WHOLE) {
      return SparkLogReader.NOT_BEGUN;
    }
    return new LogContent(
        own.verdict(),
        own.reason(),
        run.map(one -> new LogContent.ParsedJob(one, List.copyOf(reports.values()))).stream()
            .toList(),
        null);
  }
}
