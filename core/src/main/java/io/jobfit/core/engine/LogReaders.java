package io.jobfit.core.engine;

import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.JobRun;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The readers of all engines, as one. */
public record LogReaders(Engines engines) implements Serializable {
  /** Rises when any reader's version does, and when an engine is added. */
  public int version() {
    return all().mapToInt(LogReader::version).sum();
  }

  public Optional<Companion> asCompanion(SourceFile file) {
    return all().flatMap(reader -> reader.asCompanion(file).stream()).findFirst();
  }

  public Optional<String> partOf(SourceFile file) {
    return all().flatMap(reader -> reader.partOf(file).stream()).findFirst();
  }

  public Optional<String> jobInName(SourceFile file) {
    return all().flatMap(reader -> reader.jobInName(file).stream()).findFirst();
  }

  /** By the first reader that knows the file. If none does, the first says what it is. */
  public LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files) {
    String skip = log.reasonToSkip();
    if (skip != null) {
      return LogContent.without(FileVerdict.UNRELATED, skip);
    }
    List<LogContent> unknown = new ArrayList<>();
    for (Engine<?> engine : engines.all()) {
      LogContent content = engine.reader().read(log, cluster, companions, files);
      if (content.verdict() != FileVerdict.FOREIGN && content.verdict() != FileVerdict.UNRELATED) {
        return content;
      }
      unknown.add(content);
    }
    return unknown.get(0);
  }

  /** Positive if the first of two readings of one job is the more complete. */
  public int compareCompleteness(JobRun a, JobRun b) {
    return engines.of(a).reader().completeness().compare(a, b);
  }

  private Stream<LogReader<?>> all() {
    return engines.all().stream().map(Engine::reader);
  }
}
