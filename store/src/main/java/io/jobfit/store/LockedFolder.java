package io.jobfit.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.security.auth.module.UnixSystem;
import io.jobfit.core.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.io.IOUtils;

/**
 * An embedded store's folder, held by this process alone: two servers on one folder lose rows. The
 * operating system frees the lock when the process ends, however it ends.
 */
final class LockedFolder implements Closeable {
  private static final String LOCK = "jobfit.lock";

  private static final Set<String> AS_GOOD_AS_EMPTY =
      Set.of(LOCK, StoreFormat.NEW_FILE, "lost+found");

  /** Closing any channel on a file drops the process's lock on it, so it is never opened twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;

  private LockedFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes a store of a missing or empty folder, and refuses any other that is not one. */
  static LockedFolder acquire(Path folder) throws IOException {
    refuseForeign(folder);
    Path path = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    LockedFolder locked = lock(path.toRealPath());
    try {
      locked.mark();
      return locked;
    } catch (IOException | RuntimeException e) {
      locked.close();
      throw e;
    }
  }

  /** Refuses what {@link #acquire} would, and changes nothing. */
  static void check(Path folder) throws IOException {
    refuseForeign(folder);
    if (Files.exists(folder.resolve(LOCK))) {
      lock(folder.toRealPath()).close();
    }
  }

  static void refuseForeign(Path folder) throws IOException {
    if (!Files.exists(folder) || StoreFormat.isStore(folder)) {
      return;
    }
    if (!isEmptyFolder(folder)) {
      throw new BadInputException(
          "%s is neither a jobfit store nor an empty folder. Give --store a new folder."
              .formatted(folder));
    }
    long user = new UnixSystem().getUid();
    if (user != 0 && user != (int) Files.getAttribute(folder, "unix:uid")) {
      throw new BadInputException(
          "%s belongs to %s, so it cannot be made private. Give --store a new folder inside it."
              .formatted(folder, Files.getOwner(folder).getName()));
    }
  }

  private static boolean isEmptyFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.allMatch(file -> AS_GOOD_AS_EMPTY.contains(file.getFileName().toString()));
    }
  }

  private static LockedFolder lock(Path path) throws IOException {
    if (HELD.add(path)) {
      try {
        FileChannel channel = FileChannel.open(path.resolve(LOCK), CREATE, WRITE);
        if (channel.tryLock() != null) {
          return new LockedFolder(path, channel);
        }
        channel.close();
      } catch (IOException e) {
        HELD.remove(path);
        throw e;
      }
      HELD.remove(path);
    }
    throw new BadInputException(
        "The store %s is in use by another jobfit run. Try again when that has ended."
            .formatted(path));
  }

  private void mark() throws IOException {
    if (!StoreFormat.isStore(path)) {
      makePrivate(path);
      StoreFormat.mark(path);
      sync();
    }
  }

  /** Lets only its owner into a folder. */
  static void makePrivate(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }

  /** Puts on the disk which files the folder has. */
  void sync() throws IOException {
    IOUtils.fsync(path.toFile());
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    lock.close();
    HELD.remove(path);
  }
}
