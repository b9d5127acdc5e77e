package io.jobfit.publish.folder;

import io.jobfit.contract.TunerFiles;
import io.jobfit.store.Access;
import io.jobfit.store.fs.HadoopPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.SerializableConfiguration;

/** Writes into a folder, from the driver or an executor. A file appears whole or not at all. */
public final class Folder implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Where a rename replaces a file at once. On object stores, closing a file does that instead. */
  private static final Set<String> RENAMING =
      Set.of("file", "hdfs", "viewfs", "webhdfs", "swebhdfs");

  private final Path path;
  private final SerializableConfiguration conf;
  private final Access access;

  /** The access is that of all but the tuner's files. */
  public Folder(Path path, Configuration conf, Access access) {
    this.access = access;
    this.path = path;
    this.conf = new SerializableConfiguration(conf);
  }

  /** A file being written, which takes its name when it is committed. */
  public final class Draft {
    private final Path target;
    private final Path written;
    private final FSDataOutputStream out;

    private Draft(String name) throws IOException {
      target = new Path(path, name);
      written =
          RENAMING.contains(path.toUri().getScheme())
              ? new Path(target.getParent(), "." + target.getName() + "." + UUID.randomUUID())
              : target;
      accessTo(name).makeFolders(files(), target.getParent());
      out = accessTo(name).create(files(), written);
    }

    public FSDataOutputStream out() {
      return out;
    }

    public void commit() throws IOException {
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
    Draft draft = draft(name);
    try (OutputStream out = draft.out()) {
      out.write(bytes);
    }
    draft.commit();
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
