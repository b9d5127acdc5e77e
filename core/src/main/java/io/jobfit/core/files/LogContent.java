package io.jobfit.core.files;

import io.jobfit.core.run.JobRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of reading a file that may be a log.
 *
 * @param reason empty for a whole file, unless it leaves its run to another part of its log
 * @param jobs as far as they could be read
 * @param profile null unless the file is a profile, in place of a log
 */
public record LogContent(
    FileVerdict verdict, String reason, List<ParsedJob> jobs, @Nullable EncodedProfile profile) {
  /** A run, and what became of each companion that was tried for it. */
  public record ParsedJob(JobRun run, List<CompanionReport> companions) {}

  /** The verdict is {@code WHOLE}, and the reason empty, if the run has all that the file tells. */
  public record CompanionReport(SourceFile file, FileVerdict verdict, String reason) {}

  public static LogContent without(FileVerdict verdict, String reason) {
    return new LogContent(verdict, reason, List.of(), null);
  }
}
