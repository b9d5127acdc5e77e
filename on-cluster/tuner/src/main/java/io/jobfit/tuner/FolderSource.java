package io.jobfit.tuner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.contract.ObjectStores;
import io.jobfit.contract.TunerEntry;
import io.jobfit.contract.TunerFiles;
import io.jobfit.contract.TunerHeader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The latest published folder under what {@code nightly --out} named. */
final class FolderSource implements Source {
  private static final int MOST_BYTES = 32 << 20;

  private final Configuration conf;
  private final Path folder;
  private final List<String> header;

  FolderSource(String place, Configuration conf) throws IOException {
    this.conf = conf;
    Path root = new Path(place);
    this.folder =
        new Path(root, new String(read(new Path(root, TunerFiles.LATEST), conf), UTF_8).trim());
    FileSystem files = root.getFileSystem(conf);
    for (Path own : Arrays.asList(root, folder, new Path(folder, TunerFiles.HEADER).getParent())) {
      requireProtected(own.getFileSystem(conf).getFileStatus(own));
    }
    // Whoever can rename a folder on the way can put their own in its place.
    for (Path above = files.makeQualified(root).getParent();
        above != null && hasPermissions(above);
        above = above.getParent()) {
      FsPermission mode = files.getFileStatus(above).getPermission();
      if (mode.getOtherAction().implies(FsAction.WRITE) && !mode.getStickyBit()) {
        throw new IOException("anyone can replace what is in " + above + ". Run chmod +t on it");
      }
    }
    this.header = TunerFiles.lines(read(new Path(folder, TunerFiles.HEADER), conf));
  }

  @Override
  public TunerHeader header() {
    return TunerHeader.of(header.get(0));
  }

  @Override
  public @Nullable TunerEntry entry(String cluster, String unitKey) throws IOException {
    return entries(unitKey, TunerEntry.prefix(cluster, unitKey)).findFirst().orElse(null);
  }

  @Override
  public List<TunerEntry> entriesOfSubmission(String cluster, String submission)
      throws IOException {
    return entries(submission, TunerEntry.submissionPrefix(submission))
        .filter(entry -> entry.cluster.equals(cluster))
        .collect(Collectors.toList());
  }

  private Stream<TunerEntry> entries(String key, String prefix) throws IOException {
    Path part =
        new Path(folder, TunerFiles.part(TunerFiles.partOf(key, Integer.parseInt(header.get(1)))));
    return TunerFiles.lines(read(part, conf)).stream()
        .filter(line -> line.startsWith(prefix))
        .map(TunerEntry::of);
  }

  private static byte[] read(Path file, Configuration conf) throws IOException {
    FileSystem files = file.getFileSystem(conf);
    FileStatus status = files.getFileStatus(file);
    requireProtected(status);
    long length = status.getLen();
    if (length > MOST_BYTES) {
      throw new IOException(file + " is too large to be advice");
    }
    byte[] bytes = new byte[(int) length];
    try (InputStream in = files.open(file)) {
      IOUtils.readFully(in, bytes, 0, bytes.length);
    }
    return bytes;
  }

  /** Whoever can write advice decides how other users' jobs run. */
  private static void requireProtected(FileStatus file) throws IOException {
    FsPermission mode = file.getPermission();
    if (hasPermissions(file.getPath())
        && mode.getGroupAction().or(mode.getOtherAction()).implies(FsAction.WRITE)) {
      throw new IOException(
          "others than its owner can write to " + file.getPath() + ". Run chmod go-w on it");
    }
  }

  /** Object stores make up their permissions. Their own policies decide who may write. */
  private static boolean hasPermissions(Path qualified) {
    return !ObjectStores.hold(qualified.toUri());
  }

  /** The file system is the job's too. */
  @Override
  public void close() {}
}
