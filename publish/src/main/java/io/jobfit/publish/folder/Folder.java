package io.jobfit.publish.folder;

import io.jobfit.contract.TunerFiles;
import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import io.jobfit.store.fs.HadoopPaths;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.UUID;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.util.SerializableConfiguration;

/** Writes into a folder, from the driver or an executor. A file appears whole or not at all. */
public final class Folder implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Path path;
  private final SerializableConfiguration conf;
  private final Access access;

  /** The access is that of all but the tuner's files. */
  public Folder(Path path, Configuration conf, Access access) {
    this.access = access;
    this.path = path;
    this.conf = new SerializableConfiguration(conf);
  }

  /**
   * A file being written, which takes its name when it is committed. Closing it before that gives
   * it up.
   */
  public final class Draft implements Closeable {
    private final Path target;
    private final Path written;
    private final FSDataOutputStream out;
    private final FSDataOutputStream shielded;
    private boolean committed;

    private Draft(String name) throws IOException {
      target = new Path(path, name);
      if (TaskContext.get() != null && HadoopPaths.isLocal(path) && !files().exists(path)) {
        throw new BadInputException(
            "An executor cannot see %s. Give --out a folder that all machines share, such as hdfs:///jobfit/published."
                .formatted(HadoopPaths.text(path)));
      }
      written =
          showsUnfinishedFiles()
              ? new Path(target.getParent(), "." + target.getName() + "." + UUID.randomUUID())
              : target;
      accessTo(name).makeFolders(files(), target.getParent());
      out = accessTo(name).create(files(), written);
      shielded = new FSDataOutputStream(CloseShieldOutputStream.wrap(out), null);
    }

    /** Closing it commits nothing. */
    public FSDataOutputStream out() {
      return shielded;
    }

    public void commit() throws IOException {
      committed = true;
      out.close();
      if (written.equals(target)) {
        return;
      }
      if (!HadoopPaths.isLocal(path)) {
        FileContext.getFileContext(path.toUri(), conf.value())
            .rename(written, target, Options.Rename.OVERWRITE);
      } else if (!files().rename(written, target)) {
        throw new IOException("Could not rename " + written + " to " + target.getName());
      }
    }

    /** On an object store the stream stays open, since closing it would publish half a file. */
    @Override
    public void close() throws IOException {
      if (!committed && !written.equals(target)) {
        out.close();
        files().delete(written, false);
      }
    }
  }

  /** On an object store other than Azure's, a file shows whole once it is closed. */
  private boolean showsUnfinishedFiles() {
    return !HadoopPaths.isObjectStore(path) || path.toUri().getScheme().startsWith("wasb");
  }

  /** What goes into a file. */
  public interface Content {
    void writeTo(FSDataOutputStream out) throws IOException;
  }

  /** Whoever submits a job must be able to read the tuner's files. */
  Access accessTo(String name) {
    String top = name.split("/", -1)[0];
    return name.isEmpty()
            || top.equals(TunerFiles.LATEST)
            || TunerFiles.HEADER.startsWith(top + "/")
        ? Access.EVERYONE
        : access;
  }

  public Draft draft(String name) throws IOException {
    return new Draft(name);
  }

  public void write(String name, byte[] bytes) throws IOException {
    write(name, out -> out.write(bytes));
  }

  /** Returns the file's length. */
  public long write(String name, Content content) throws IOException {
    try (Draft draft = draft(name)) {
      content.writeTo(draft.out());
      draft.commit();
      return draft.out().getPos();
    }
  }

  public InputStream open(String name) throws IOException {
    return files().open(new Path(path, name));
  }

  Path path() {
    return path;
  }

  public Configuration conf() {
    return conf.value();
  }

  FileSystem files() throws IOException {
    return HadoopPaths.fileSystem(path, conf.value());
  }

  @Override
  public String toString() {
    return HadoopPaths.text(path);
  }
}
