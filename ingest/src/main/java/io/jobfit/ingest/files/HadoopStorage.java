package io.jobfit.ingest.files;

import io.jobfit.core.files.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** HDFS, object stores and whatever else Hadoop has a file system for. */
public final class HadoopStorage implements Storage {
  private final Configuration conf;

  public HadoopStorage(Configuration conf) {
    this.conf = conf;
  }

  /** Reads the site files on the classpath once, and only when first needed. */
  private static final class Defaults {
    static final Storage STORAGE = new HadoopStorage(new Configuration());
  }

  static Storage withDefaults() {
    return Defaults.STORAGE;
  }

  @Override
  public Listing list(String path) throws IOException {
    List<SourceFile> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    Path folder = new Path(path);
    for (FileStatus child : folder.getFileSystem(conf).listStatus(folder)) {
      String name = child.getPath().toString();
      if (child.isDirectory()) {
        folders.add(name);
      } else {
        files.add(new SourceFile(name, child.getLen(), child.getModificationTime()));
      }
    }
    return new Listing(files, folders);
  }

  @Override
  public InputStream open(String path) throws IOException {
    Path file = new Path(path);
    return file.getFileSystem(conf).open(file);
  }

  @Override
  public String canonical(String path) throws IOException {
    Path given = new Path(path);
    FileSystem files = given.getFileSystem(conf);
    return files.getFileStatus(given).getPath().toString();
  }

  @Override
  public long blockBytes(String path) throws IOException {
    Path file = new Path(path);
    return file.getFileSystem(conf).getFileStatus(file).getBlockSize();
  }
}
