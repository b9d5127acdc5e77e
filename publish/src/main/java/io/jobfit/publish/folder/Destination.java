package io.jobfit.publish.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.BadInputException;
import io.jobfit.core.Locations;
import io.jobfit.store.Access;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder that {@code --out} names, which gains a published folder each night. */
public final class Destination {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

  private static final Pattern OWN_NAME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d{6}Z(-\\d+)?");

  private static final int LONGEST_PATH = 4096;

  private final Folder root;

  private Destination(Folder root) {
    this.root = root;
  }

  /** Refuses a place that could not be published to, and creates nothing. */
  public static void check(String out, Access access) {
    of(out, new Configuration(), access);
  }

  public static Destination of(String out, Configuration conf, Access access) {
    try {
      Path given =
          Locations.hasScheme(out)
              ? new Path(out)
              : new Path(java.nio.file.Path.of(out).toAbsolutePath().normalize().toUri());
      FileSystem files = given.getFileSystem(conf);
      Path path = files.makeQualified(given);
      Path existing = path;
      while (!existing.isRoot() && !files.exists(existing)) {
        existing = existing.getParent();
      }
      Folder nearest = new Folder(existing, conf, access);
      if (!files.getFileStatus(existing).isDirectory()) {
        throw new BadInputException("Cannot publish to %s: %s is a file.".formatted(out, nearest));
      }
      if (nearest.isLocal() && !Files.isWritable(nearest.local())) {
        throw new BadInputException(
            "Cannot publish to %s: no permission to write in %s.".formatted(out, nearest));
      }
      if (nearest.isLocal()) {
        access.checkLocally();
      }
      Destination destination = new Destination(nearest.at(path));
      destination.refuseForeignLatest();
      return destination;
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("Cannot publish to %s: %s".formatted(out, e.getMessage()), e);
    }
  }

  /** jobfit's own names a folder that it published, or one with such a name that is gone. */
  private void refuseForeignLatest() throws IOException {
    String latest = SnapshotFiles.LATEST;
    if (!root.isLink(latest) && (!root.has(latest) || (root.isFile(latest) && namesOwnFolder()))) {
      return;
    }
    throw new BadInputException(
        "Cannot publish to %s: it has a %s that jobfit did not write. Give --out another folder."
            .formatted(root, latest));
  }

  private boolean namesOwnFolder() throws IOException {
    String named;
    try (InputStream in = root.open(SnapshotFiles.LATEST)) {
      named = new String(in.readNBytes(LONGEST_PATH), UTF_8).strip();
    }
    // That of an embedded store has a path.
    if (!OWN_NAME.matcher(named.substring(named.lastIndexOf('/') + 1)).matches()) {
      return false;
    }
    Folder folder = root.child(named);
    return folder.has(".") ? new PublishedFolder(folder).isJobfits() : !named.contains("/");
  }

  public Folder newFolder(Instant now) throws IOException {
    String name = NAME.format(now);
    for (int second = 2; root.has(name); second++) {
      name = NAME.format(now) + "-" + second;
    }
    Folder folder = root.newFolder(name);
    new PublishedFolder(folder).begin();
    return folder;
  }

  /**
   * Makes earlier folders as private as the latest. Others lose the right to write to {@code --out}
   * itself, where they could swap the tuner's files, unless it is in use for something else.
   */
  public void protect(Folder latest) throws IOException {
    Set<String> usualNames = latest.lengths().keySet();
    List<PublishedFolder> earlier = earlier(latest);
    for (PublishedFolder folder : earlier) {
      folder.upgrade(usualNames);
    }
    long others =
        root.children().stream()
            .map(child -> child.getPath().getName())
            .filter(name -> !name.equals(SnapshotFiles.LATEST) && !name.equals(latest.name()))
            .count();
    if (others == earlier.size() && root.status().getOwner().equals(latest.status().getOwner())) {
      root.denyWritingToOthers();
    }
  }

  /** Deletes all but so many of the newest whole folders, and those that were never finished. */
  public Pruning keepNewest(int folders, Folder latest) throws IOException {
    Set<String> usualNames = latest.lengths().keySet();
    Pruning pruning = Pruning.NONE;
    int kept = 1;
    for (PublishedFolder folder : earlier(latest)) {
      if (!folder.isWhole() || ++kept > folders) {
        pruning = pruning.plus(folder.delete(usualNames));
      }
    }
    return pruning;
  }

  /** The other folders that jobfit published as this user, newest first. */
  private List<PublishedFolder> earlier(Folder latest) throws IOException {
    String owner = latest.status().getOwner();
    List<PublishedFolder> earlier = new ArrayList<>();
    for (FileStatus child : root.children().stream().sorted(Comparator.reverseOrder()).toList()) {
      String name = child.getPath().getName();
      PublishedFolder folder = new PublishedFolder(root.at(child.getPath()));
      if (child.isDirectory()
          && OWN_NAME.matcher(name).matches()
          && !name.equals(latest.name())
          && child.getOwner().equals(owner)
          && folder.isJobfits()) {
        earlier.add(folder);
      }
    }
    return earlier;
  }

  /** An embedded store is told too, so that questions find the folder wherever it is. */
  public void nameLatest(Folder published, StoreLocation store) throws IOException {
    root.write(SnapshotFiles.LATEST, (published.name() + "\n").getBytes(UTF_8));
    if (store instanceof StoreLocation.Folder embedded) {
      // A relative path lets the store be moved or restored elsewhere.
      boolean inside = published.isLocal() && published.local().startsWith(embedded.path());
      Object named = inside ? embedded.path().relativize(published.local()) : published;
      root.at(new Path(embedded.path().toUri()))
          .write(SnapshotFiles.LATEST, (named + "\n").getBytes(UTF_8));
    }
  }
}
