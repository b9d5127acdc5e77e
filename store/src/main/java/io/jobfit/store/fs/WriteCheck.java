package io.jobfit.store.fs;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.security.AccessControlException;

/** Finds out whether a folder could be made and written to, and leaves no file behind. */
public final class WriteCheck {
  private WriteCheck() {}

  /** The exception's message says what stands in the way. */
  public static void require(FileSystem files, Path folder) throws IOException {
    if (HadoopPaths.isObjectStore(folder)) {
      tryWriting(files, folder);
      return;
    }
    Path existing = files.makeQualified(folder);
    while (!existing.isRoot() && !files.exists(existing)) {
      existing = existing.getParent();
    }
    String nearest = HadoopPaths.text(existing);
    if (!files.getFileStatus(existing).isDirectory()) {
      throw new IOException(nearest + " is a file.");
    }
    if (!mayWrite(files, existing)) {
      throw new IOException("no permission to write in " + nearest + ".");
    }
  }

  private static boolean mayWrite(FileSystem files, Path folder) throws IOException {
    if (HadoopPaths.isLocal(folder)) {
      return HadoopPaths.local(folder).canWrite();
    }
    // A login that fails has thrown before this.
    try {
      files.access(folder, FsAction.WRITE_EXECUTE);
      return true;
    } catch (AccessControlException denied) {
      return false;
    }
  }

  /** A bucket's policy cannot be asked. Hadoop marks a folder that a delete has emptied. */
  private static void tryWriting(FileSystem files, Path folder) throws IOException {
    Path probe = new Path(folder, ".jobfit-" + UUID.randomUUID());
    try {
      boolean existed = files.exists(folder);
      if (existed && HadoopPaths.isFile(files, folder)) {
        throw new IOException(folder + " is a file.");
      }
      files.create(probe).close();
      files.delete(probe, false);
      if (!existed) {
        files.delete(folder, false);
      }
    } catch (AccessDeniedException e) {
      throw new IOException(
          "permission denied. Hadoop needs credentials that may list, write and delete there.", e);
    }
  }
}
