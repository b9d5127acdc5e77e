package io.jobfit.store.row;

import java.io.Serializable;

/**
 * Where one subject's values lie in a snapshot.
 *
 * @param part the number of the file
 * @param values how many values follow the offset
 */
public record SnapshotOffset(int part, long offset, int values) implements Serializable {}
