package io.jobfit.ingest.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jobfit.core.profile.JobProfile;
import io.jobfit.ingest.conf.ConfReader;
import io.jobfit.ingest.conf.RawConf;
import io.jobfit.ingest.history.DamageException;
import io.jobfit.ingest.history.HistoryReader;
import io.jobfit.ingest.history.JobLog;
import io.jobfit.ingest.starfish.ProfileReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * What a file that may be a history turned out to hold.
 *
 * @param jobs as far as they could be read
 * @param reason empty for a whole history or profile
 * @param profile what a file of Starfish's profile XML holds
 */
public record Content(
    Verdict verdict, List<JobLog> jobs, String reason, @Nullable JobProfile profile) {
  private static final int HEAD_BYTES = 4096;

  /** What kind of file it is. */
  public enum Verdict {
    WHOLE,
    /** A file that is cut short or corrupt. */
    DAMAGED,
    /** The file system would not give it. Another try may succeed. */
    UNREADABLE,
    /** The log of an engine that is not MapReduce. */
    FOREIGN,
    /** Anything else. */
    UNRELATED
  }

  private Content(Verdict verdict, List<JobLog> jobs, String reason) {
    this(verdict, jobs, reason, null);
  }

  /** Never throws: whatever goes wrong is in the verdict. */
  public static Content of(SourceFile file, Storage storage, String cluster) {
    String skip = file.reasonToSkip();
    if (skip != null) {
      return new Content(Verdict.UNRELATED, List.of(), skip);
    }
    try (InputStream raw = storage.open(file.path());
        InputStream stream = new BufferedInputStream(Gzip.unwrap(raw))) {
      stream.mark(HEAD_BYTES);
      String head = new String(stream.readNBytes(HEAD_BYTES), ISO_8859_1);
      stream.reset();
      if (ProfileReader.recognizes(head)) {
        String named = file.jobInName();
        String id =
            named != null ? named : file.name().replaceFirst("(?<=.)(\\.xml)?(\\.gz)?$", "");
        return new Content(Verdict.WHOLE, List.of(), "", ProfileReader.read(stream, cluster, id));
      }
      HistoryReader.History history = HistoryReader.read(stream);
      if (history == null) {
        return notHistory(file, head);
      }
      String problem = history.problem();
      return problem == null
          ? new Content(Verdict.WHOLE, history.jobs(), "")
          : new Content(Verdict.DAMAGED, history.jobs(), problem);
    } catch (IOException e) {
      return new Content(isDamage(e) ? Verdict.DAMAGED : Verdict.UNREADABLE, List.of(), reason(e));
    } catch (RuntimeException e) {
      // Only the class: a parser's message may quote the file.
      return new Content(
          Verdict.UNREADABLE, List.of(), "cannot be read: " + e.getClass().getName());
    }
  }

  /** Reads a configuration. {@link #reason(IOException)} explains a failure. */
  public static RawConf conf(String path, Storage storage) throws IOException {
    try (InputStream raw = storage.open(path);
        InputStream stream = Gzip.unwrap(raw)) {
      return ConfReader.read(stream);
    }
  }

  /** Whether the fault lies in the file, so that reading it again is of no use. */
  public static boolean isDamage(IOException e) {
    return e instanceof DamageException || e instanceof ZipException || e instanceof EOFException;
  }

  public static String reason(IOException e) {
    if (e instanceof DamageException) {
      return String.valueOf(e.getMessage());
    }
    return isDamage(e) ? "the gzip data is cut short or corrupt" : Storage.describe(e);
  }

  private static Content notHistory(SourceFile file, String head) {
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
    if (file.namedLikeHistory()) {
      String what = head.isEmpty() ? "empty" : "not a job history in any known format";
      return new Content(Verdict.DAMAGED, List.of(), what);
    }
    return new Content(
        Verdict.UNRELATED,
        List.of(),
        head.contains("<configuration")
            ? "a configuration whose name does not end in job_ID_conf.xml"
            : "not a job history");
  }

  private static Content foreign(String what) {
    return new Content(Verdict.FOREIGN, List.of(), what + ", not MapReduce job history");
  }
}
