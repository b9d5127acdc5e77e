package io.jobfit.publish.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.store.Access;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.fs.HadoopPaths;
import io.jobfit.store.fs.WriteCheck;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The folder that {@code --out} names, which gains a published folder each night. */
public final class Destination {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

  private static final Pattern OWN_NAME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d{6}Z(-\\d+)?");

  private static final int LONGEST_PATH = 4096;

  private final FileSystem files;
  private final Path root;
  private final Configuration conf;
  private final Access access;

  private Destination(Path given, Configuration conf, Access access) throws IOException {
    this.files = HadoopPaths.fileSystem(given, conf);
    this.root = files.makeQualified(given);
    this.conf = conf;
    this.access = access;
  }

  /** Refuses a place that could not be published to, and creates nothing. */
  public static void check(String out, Access access) {
    of(out, HadoopPaths.siteSettings(), access);
  }

  public static Destination of(String out, Configuration conf, Access access) {
    try {
      Destination destination = new Destination(HadoopPaths.parse(out), conf, access);
      destination.refuseUnwritable();
      destination.refuseForeignLatest();
      return destination;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("Cannot publish to %s: %s".formatted(out, e.getMessage()), e);
    }
  }

  private void refuseUnwritable() throws IOException {
    WriteCheck.require(files, root);
    if (HadoopPaths.isLocal(root)) {
      access.checkLocally();
    }
  }

  /** jobfit's own names a folder that it published, or one with such a name that is gone. */
  private void refuseForeignLatest() throws IOException {
    Path latest = new Path(root, SnapshotFiles.LATEST);
    if (!PublishedFolder.isLink(latest)
        && (!files.exists(latest)
            || (HadoopPaths.isFile(files, latest) && namesOwnFolder(latest)))) {
      return;
    }
    throw new BadInputException(
        "Cannot publish to %s: it has a %s that jobfit did not write. Give --out another folder."
            .formatted(HadoopPaths.text(root), latest.getName()));
  }

  private boolean namesOwnFolder(Path latest) throws IOException {
    String named;
    try (InputStream in = files.open(latest)) {
      named = new String(in.readNBytes(LONGEST_PATH), UTF_8).strip();
    }
    // That of an embedded store has a path.
    if (!OWN_NAME.matcher(named.substring(named.lastIndexOf('/') + 1)).matches()) {
      return false;
    }
    Folder folder = folder(new Path(root, HadoopPaths.parse(named)));
    return folder.files().exists(folder.path())
        ? new PublishedFolder(folder).isJobfits()
        : !named.contains("/");
  }

  public Folder newFolder(Instant now) throws IOException {
    String name = NAME.format(now);
    for (int second = 2; files.exists(new Path(root, name)); second++) {
      name = NAME.format(now) + "-" + second;
    }
    Folder folder = folder(new Path(root, name));
    Access.EVERYONE.makeFolders(files, folder.path());
    new PublishedFolder(folder).begin();
    return folder;
  }

  /** What a new folder can share with the last whole one. */
  public SharedParts partsFor(Folder folder) throws IOException {
    String readers = owner(folder) + "\n" + access.group() + "\n" + access.everyone();
    for (PublishedFolder earlier : earlier(folder)) {
      if (earlier.isWhole()) {
        return new SharedParts(folder(root), readers, earlier.parts());
      }
    }
    return new SharedParts(folder(root), readers, Map.of());
  }

  /**
   * Makes earlier folders as private as the latest. Others lose the right to write to {@code --out}
   * itself, where they could swap the tuner's files, unless it is in use for something else.
   */
  public void protect(Folder latest) throws IOException {
    Set<String> usualNames = new PublishedFolder(latest).lengths().keySet();
    List<PublishedFolder> earlier = earlier(latest);
    for (PublishedFolder folder : earlier) {
      folder.upgrade(usualNames);
    }
    Set<String> own = Set.of(SnapshotFiles.LATEST, latest.path().getName());
    long others =
        children().stream()
            .filter(child -> !own.contains(child.getPath().getName()) && !holdsParts(child))
            .count();
    FileStatus status = files.getFileStatus(root);
    if (others == earlier.size() && status.getOwner().equals(owner(latest))) {
      FsPermission safe = status.getPermission().applyUMask(new FsPermission("022"));
      if (!safe.equals(status.getPermission())) {
        files.setPermission(root, safe);
      }
    }
  }

  /**
   * Deletes all but so many of the newest whole folders, and those that were never finished, and
   * then the parts that no folder names.
   */
  public Pruning keepNewest(int folders, Folder latest) throws IOException {
    Set<String> usualNames = new PublishedFolder(latest).lengths().keySet();
    Pruning pruning = Pruning.NONE;
    int kept = 1;
    for (PublishedFolder folder : earlier(latest)) {
      if (!folder.isWhole() || ++kept > folders) {
        pruning = pruning.plus(folder.delete(usualNames));
      }
    }
    return pruning.plus(new Pruning(List.of(), deleteUnnamedParts(owner(latest)), 0));
  }

  /** A folder that was renamed to keep it still keeps its parts. */
  private long deleteUnnamedParts(String owner) throws IOException {
    List<FileStatus> own =
        children().stream()
            .filter(child -> child.isDirectory() && child.getOwner().equals(owner))
            .toList();
    Set<String> named = new HashSet<>();
    for (FileStatus child : own) {
      named.addAll(new PublishedFolder(folder(child.getPath())).parts().keySet());
    }
    long bytes = 0;
    for (FileStatus child : own) {
      if (holdsParts(child)) {
        bytes += SharedParts.deleteAllBut(named, folder(root), child.getPath().getName());
      }
    }
    return bytes;
  }

  private static boolean holdsParts(FileStatus child) {
    return child.isDirectory()
        && SharedParts.FOLDER_NAME.matcher(child.getPath().getName()).matches();
  }

  /** The other folders that jobfit published as this user, newest first. */
  private List<PublishedFolder> earlier(Folder latest) throws IOException {
    String owner = owner(latest);
    List<PublishedFolder> earlier = new ArrayList<>();
    for (FileStatus child : children()) {
      String name = child.getPath().getName();
      PublishedFolder folder = new PublishedFolder(folder(child.getPath()));
      if (child.isDirectory()
          && OWN_NAME.matcher(name).matches()
          && !name.equals(latest.path().getName())
          && child.getOwner().equals(owner)
          && folder.isJobfits()) {
        earlier.add(folder);
      }
    }
    return earlier;
  }

  /** Without links, and the last name first. */
  private List<FileStatus> children() throws IOException {
    return Stream.of(files.listStatus(root, path -> !PublishedFolder.isLink(path)))
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private String owner(Folder folder) throws IOException {
    return files.getFileStatus(folder.path()).getOwner();
  }

  private Folder folder(Path path) {
    return new Folder(path, conf, access);
  }

  /** An embedded store is told too, so that questions find the folder wherever it is. */
  public void nameLatest(Folder published, StoreLocation store) throws IOException {
    folder(root).write(SnapshotFiles.LATEST, (published.path().getName() + "\n").getBytes(UTF_8));
    if (store instanceof StoreLocation.Folder embedded) {
      // A relative path lets the store be moved or restored elsewhere.
      String named = published.toString().replaceFirst("^" + Pattern.quote(embedded + "/"), "");
      folder(new Path(embedded.path().toUri()))
          .write(SnapshotFiles.LATEST, (named + "\n").getBytes(UTF_8));
    }
  }
}
