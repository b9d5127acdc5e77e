package io.jobfit.core.engine;

import io.jobfit.core.files.Companion;
import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.LogContent;
import io.jobfit.core.files.SourceFile;
import io.jobfit.core.run.JobRun;
import java.util.Collection;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Makes runs of one engine's logs. No secret and no query text may get past it. */
public interface LogReader<R extends JobRun> {
  /**
   * Raise it when more of a file is kept, so that the files that are still there are read again.
   */
  int version();

  /** Empty unless the name shows that the file is read with a log, and never by itself. */
  Optional<Companion> asCompanion(SourceFile file);

  /**
   * If the name shows one part of a log of several files, a key that only those files share. When
   * one changes all are read, each with all of them as the companions of that key. One of them then
   * gives the run, and reports on the others.
   */
  default Optional<String> partOf(SourceFile file) {
    return Optional.empty();
  }

  /** The job id in a log's file name. A wrong guess only has the log read twice. */
  Optional<String> jobInName(SourceFile file);

  /**
   * Recognises the file by its content. Whatever is wrong with the file is in the verdict.
   *
   * @param companions those of each job id, and the parts of each key from {@link #partOf}
   */
  LogContent read(
      SourceFile log,
      String cluster,
      Function<String, Collection<SourceFile>> companions,
      FileOpener files);

  /** Of two readings of one job, the greater is the more complete. */
  Comparator<R> completeness();

  /** Whether two whole logs with one id are of the same job. Two clusters can give an id twice. */
  default boolean isSameJob(R a, R b) {
    return Objects.equals(a.submitMs(), b.submitMs());
  }

  /** A new reading, with whatever the stored one had from files that may since have gone. */
  default R merge(R stored, R reread) {
    return reread;
  }
}
