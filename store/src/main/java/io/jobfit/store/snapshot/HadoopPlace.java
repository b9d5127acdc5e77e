package io.jobfit.store.snapshot;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** A place in HDFS, an object store or the like. Loaded only when a path has such a scheme. */
record HadoopPlace(Path path, Configuration conf) implements Place {
  static Place of(String location) {
    return new HadoopPlace(new Path(location), new Configuration());
  }

  @Override
  public Place child(String name) {
    return new HadoopPlace(new Path(path, name), conf);
  }

  @Override
  public boolean isFile() throws IOException {
    try {
      return path.getFileSystem(conf).getFileStatus(path).isFile();
    } catch (FileNotFoundException absent) {
      return false;
    }
  }

  @Override
  public InputStream open(long offset) throws IOException {
    FSDataInputStream in = path.getFileSystem(conf).open(path);
    try {
      in.seek(offset);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
