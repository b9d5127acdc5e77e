package io.jobfit.profiler.sampler;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a guarded JVM may change: all in the folders that it was given, and what it has made. */
final class OwnFiles {
  private final List<Target> folders = new CopyOnWriteArrayList<>();

  /** By name, so a folder comes before what is in it. */
  private final ConcurrentNavigableMap<String, Target> made = new ConcurrentSkipListMap<>();

  void addFolder(Target folder) {
    folders.add(folder);
  }

  boolean contains(Target file) {
    return folders.stream().anyMatch(file::isWithin) || made.containsKey(file.toString());
  }

  /** Notes a file that is being made, with the folders that will be made for it. */
  void addNew(Target file) throws IOException {
    made.put(file.toString(), file);
    Target parent = file.parent();
    if (parent != null && !contains(parent) && !parent.exists()) {
      addNew(parent);
    }
  }

  void rename(Target from, Target to) throws IOException {
    addNew(to);
    for (Target file : made.values().toArray(new Target[0])) {
      if (file.isWithin(from)) {
        addNew(file.moved(from, to));
      }
    }
  }

  /** A folder stays if another process has put something into it meanwhile. */
  void deleteWhatWasMade() {
    for (Target file : made.descendingMap().values()) {
      try {
        file.deleteIfEmpty();
      } catch (IOException | RuntimeException e) {
        System.err.println("jobfit: left " + file + ", which is in use or out of reach");
      }
    }
  }
}
