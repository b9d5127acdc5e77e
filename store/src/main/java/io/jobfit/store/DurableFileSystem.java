package io.jobfit.store;

import java.io.File;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.impl.StoreImplementationUtils;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The local disk as the embedded HBase needs it: what is flushed, closed, made, renamed or deleted
 * survives a power cut. HBase counts on HDFS for that, and Hadoop's local file system does not give
 * it. It has a scheme of its own, since Hadoop shares one instance for each scheme with Spark.
 */
final class DurableFileSystem extends RawLocalFileSystem {
  static final String SCHEME = "jobfit-store";

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  /** A recovery that was cut short has noted its logs as local paths, of any scheme. */
  @Override
  protected void checkPath(Path path) {}

  /** The store's folder keeps others out, and Hadoop would start a process for every mode. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  /** Without the mode and owner, which Hadoop can look up only under the scheme "file". */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus file = super.getFileStatus(path);
    return new FileStatus(
        file.getLen(),
        file.isDirectory(),
        file.getReplication(),
        file.getBlockSize(),
        file.getModificationTime(),
        file.getPath());
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    File file = pathToFile(path);
    FileOutputStream out = new FileOutputStream(file, append);
    try {
      syncFolderOf(file);
    } catch (IOException e) {
      out.close();
      throw e;
    }
    return new SyncedStream(out);
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    boolean made = folder.mkdir();
    if (made) {
      syncFolderOf(folder);
    }
    return made;
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    boolean renamed = super.rename(from, to);
    if (renamed) {
      syncFolderOf(pathToFile(to));
      syncFolderOf(pathToFile(from));
    }
    return renamed;
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    boolean deleted = super.delete(path, recursive);
    if (deleted) {
      syncFolderOf(pathToFile(path));
    }
    return deleted;
  }

  /** HBase's cleaners may delete the folder meanwhile, and then sync its parent themselves. */
  private static void syncFolderOf(File file) throws IOException {
    File folder = file.getParentFile();
    try {
      IOUtils.fsync(folder);
    } catch (IOException e) {
      if (folder.exists()) {
        throw e;
      }
    }
  }

  private static final class SyncedStream extends FilterOutputStream
      implements Syncable, StreamCapabilities {
    private final FileOutputStream file;

    SyncedStream(FileOutputStream file) {
      super(file);
      this.file = file;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      file.write(bytes, offset, length);
    }

    /** On HDFS this puts the bytes on other machines. Here only the disk outlasts this one. */
    @Override
    public void hflush() throws IOException {
      hsync();
    }

    @Override
    public void hsync() throws IOException {
      file.getChannel().force(false);
    }

    @Override
    public boolean hasCapability(String capability) {
      return StoreImplementationUtils.isProbeForSyncable(capability);
    }

    @Override
    public void close() throws IOException {
      try (file) {
        if (file.getChannel().isOpen()) {
          hsync();
        }
      }
    }
  }
}
