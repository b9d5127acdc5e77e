package io.jobfit.publish.folder;

import io.jobfit.contract.TunerFiles;
import io.jobfit.store.Access;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.util.SerializableConfiguration;

/** A folder that the driver and the executors write to. A file appears whole or not at all. */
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
      if (!isLocal()) {
        FileContext.getFileContext(path.toUri(), conf.value())
            .rename(written, target, Options.Rename.OVERWRITE);
      } else if (!files().rename(written, target)) {
        throw new IOException("Could not rename " + written + " to " + target.getName());
      }
    }
  }

  /** Whoever submits a job must be able to read the tuner's files. */
  private Access accessTo(String name) {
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

  boolean has(String name) throws IOException {
    return files().exists(new Path(path, name));
  }

  boolean isFile(String name) throws IOException {
    return has(name) && files().getFileStatus(new Path(path, name)).isFile();
  }

  boolean isEmpty() throws IOException {
    return files().listStatus(path).length == 0;
  }

  /** Without links, since what they lead to lies elsewhere. */
  List<FileStatus> children() throws IOException {
    return Stream.of(files().listStatus(path)).filter(child -> !isLink(child.getPath())).toList();
  }

  boolean isLink(String name) {
    return isLink(new Path(path, name));
  }

  private boolean isLink(Path file) {
    return isLocal() && Files.isSymbolicLink(at(file).local());
  }

  /** Of every file in and under this folder, by its relative name. */
  SortedMap<String, Long> lengths() throws IOException {
    SortedMap<String, Long> lengths = new TreeMap<>();
    for (FileStatus child : children()) {
      String name = child.getPath().getName();
      if (child.isDirectory()) {
        at(child.getPath())
            .lengths()
            .forEach((file, bytes) -> lengths.put(name + "/" + file, bytes));
      } else {
        lengths.put(name, child.getLen());
      }
    }
    return lengths;
  }

  /** Gives these files, and their folders, the permissions that they would be written with. */
  void restrict(Set<String> names) throws IOException {
    for (String name : names) {
      accessTo(name).grant(files(), new Path(path, name), false);
    }
    for (String name : foldersOf(names)) {
      accessTo(name).grant(files(), new Path(path, "./" + name), true);
    }
  }

  FileStatus status() throws IOException {
    return files().getFileStatus(path);
  }

  void denyWritingToOthers() throws IOException {
    FsPermission present = status().getPermission();
    FsPermission safe = present.applyUMask(new FsPermission("022"));
    if (!safe.equals(present)) {
      files().setPermission(path, safe);
    }
  }

  /** Of one file, never of a folder with what is in it. */
  void delete(String name) throws IOException {
    files().delete(new Path(path, name), false);
  }

  void deleteEmptyFoldersOf(Set<String> names) throws IOException {
    for (String name : foldersOf(names)) {
      Folder folder = at(new Path(path, "./" + name));
      if (folder.isEmpty()) {
        files().delete(folder.path, false);
      }
    }
  }

  /** Each comes before the one that it is in. The last is this one, whose name is empty. */
  private static Set<String> foldersOf(Set<String> names) {
    Set<String> folders = new TreeSet<>(Comparator.reverseOrder());
    folders.add("");
    for (String name : names) {
      for (int end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
        folders.add(name.substring(0, end));
      }
    }
    return folders;
  }

  Folder newFolder(String name) throws IOException {
    Folder child = child(name);
    Access.EVERYONE.makeFolders(files(), child.path);
    return child;
  }

  Folder child(String name) {
    return at(new Path(path, name));
  }

  Folder at(Path other) {
    return new Folder(other, conf.value(), access);
  }

  String name() {
    return path.getName();
  }

  boolean isLocal() {
    return "file".equals(path.toUri().getScheme());
  }

  public java.nio.file.Path local() {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  public Configuration conf() {
    return conf.value();
  }

  /** The raw local file system, since the other leaves a {@code .crc} beside every file. */
  private FileSystem files() throws IOException {
    FileSystem files = path.getFileSystem(conf.value());
    return files instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : files;
  }

  @Override
  public String toString() {
    return isLocal() ? local().toString() : path.toString();
  }
}
