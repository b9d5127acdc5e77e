package io.jobfit.store.row;

import java.io.Serializable;

/**
 * Where a run lies in a snapshot.
 *
 * @param pack its place in the list of {@link RunPack}s
 */
public record PackedRun(int pack, String jobId) implements Serializable {}
