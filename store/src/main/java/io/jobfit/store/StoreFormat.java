package io.jobfit.store;

import io.jobfit.core.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The version of the store's tables, keys and files. Loads neither Spark nor HBase. */
public final class StoreFormat {
  public static final int VERSION = 2;

  static final String FILE = "FORMAT";
  static final String NEW_FILE = FILE + ".new";
  static final String PREFIX = "jobfit store format ";

  private StoreFormat() {}

  /** Whether the folder is an embedded store. Refuses one that this release cannot read. */
  public static boolean isStore(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    if (!Files.isRegularFile(file)) {
      return false;
    }
    String line = Files.readString(file, StandardCharsets.ISO_8859_1).strip();
    if (!line.startsWith(PREFIX)) {
      return false;
    }
    check(line.substring(PREFIX.length()), folder.toString());
    return true;
  }

  /** Marks a folder as a store of this release's format. */
  static void mark(Path folder) throws IOException {
    Path draft = folder.resolve(NEW_FILE);
    Files.writeString(
        draft,
        PREFIX + VERSION + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Refuses a version that is newer than this release's. */
  public static void check(String version, String where) {
    if (!version.matches("[0-9]{1,9}") || Integer.parseInt(version) > VERSION) {
      throw new BadInputException(
          "%s has format %s, and this jobfit knows formats up to %d. Nothing was changed. Use a newer jobfit."
              .formatted(where, version, VERSION));
    }
  }
}
