package io.jobfit.store.row;

import java.io.Serializable;

/** A file as it was when it was listed. A file whose stamp differs has changed. */
public record FileStamp(String path, long size, long modifiedMs) implements Serializable {}
