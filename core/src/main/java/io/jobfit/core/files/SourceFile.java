package io.jobfit.core.files;

import io.jobfit.contract.UserText;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file as a listing shows it, and what its name alone says about it. */
public record SourceFile(String path, long size, long modifiedMs) implements Serializable {

  /** The path as it is stored and shown. */
  public String maskedPath() {
    return UserText.maskPath(path);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Why the file need not even be opened, or null. */
  public @Nullable String reasonToSkip() {
    String name = name();
    if (name.endsWith(".crc")) {
      return "a checksum file";
    }
    if (name.endsWith("_$folder$")) {
      return "an object store's mark of a folder";
    }
    if (name.endsWith("_tmp") || name.endsWith("._COPYING_")) {
      return "a temporary file, still being written";
    }
    return name.endsWith(".summary") ? "a job summary, which only repeats its history" : null;
  }

  /** The order in which to try a log's companions: the nearest to it first. */
  public List<SourceFile> nearestFirst(Collection<SourceFile> others) {
    return others.stream()
        .sorted(Comparator.comparingInt(this::distanceTo).thenComparing(SourceFile::path))
        .toList();
  }

  /** How many folders lie between this file and another. */
  private int distanceTo(SourceFile other) {
    String[] mine = path.split("/", -1);
    String[] theirs = other.path.split("/", -1);
    int shared = 0;
    while (shared < Math.min(mine.length, theirs.length) - 1
        && mine[shared].equals(theirs[shared])) {
      shared++;
    }
    return mine.length + theirs.length - 2 - 2 * shared;
  }
}
