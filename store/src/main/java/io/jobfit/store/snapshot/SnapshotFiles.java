package io.jobfit.store.snapshot;

import io.jobfit.contract.TunerFiles;

/** The names of a snapshot's files within a published folder, for its writer and its reader. */
public final class SnapshotFiles {
  /** Names the latest complete published folder, by a path relative to itself or a full one. */
  public static final String LATEST = TunerFiles.LATEST;

  /** Written last, so a folder that has it is complete. */
  public static final String MANIFEST = "snapshot/manifest";

  /** The prices and teams that it was published with. Format 1 has none. */
  public static final String ACCOUNTS = "snapshot/accounts";

  /** The list of the files that hold its runs. */
  public static final String PACKS = "snapshot/packs";

  private SnapshotFiles() {}

  /** Has the keys that {@link #indexPart} puts here. */
  public static String index(int part) {
    return "snapshot/index-" + part;
  }

  /** Java's specification fixes a string's hash, so every release looks in the same place. */
  public static int indexPart(String key, int parts) {
    return Math.floorMod(key.hashCode(), parts);
  }
}
