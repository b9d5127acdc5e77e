package io.jobfit.store.snapshot;

import io.jobfit.contract.TunerFiles;

/** The names of a snapshot's files within a published folder, for its writer and its reader. */
public final class SnapshotFiles {
  /** Names the latest complete published folder, by a path relative to itself or a full one. */
  public static final String LATEST = TunerFiles.LATEST;

  /** Written last, so a folder that has it is complete. */
  public static final String MANIFEST = "snapshot/manifest";

  /**
   * Each job's daily usage, the prices and teams that it was published with, and each family's
   * summary. Format 1 has none.
   */
  public static final String USAGE = "snapshot/usage";

  public static final String ACCOUNTS = "snapshot/accounts";
  public static final String FAMILIES = "snapshot/families";

  private SnapshotFiles() {}

  /** Runs and advice, subject after subject. Each value is a 4-byte length and a codec's bytes. */
  public static String values(int part) {
    return "snapshot/values-" + part;
  }

  /** The extents of those job ids, families and subjects that {@link #indexPart} puts here. */
  public static String index(int part) {
    return "snapshot/index-" + part;
  }

  public static String names(int part) {
    return "snapshot/names-" + part;
  }

  /** Java's specification fixes a string's hash, so every release looks in the same place. */
  public static int indexPart(String key, int parts) {
    return Math.floorMod(key.hashCode(), parts);
  }
}
