package io.jobfit.store.row;

import io.jobfit.contract.UserText;
import java.io.Serializable;

/**
 * A file as it was when it was listed, with its path masked. A file whose stamp differs has
 * changed.
 */
public record FileStamp(String path, long size, long modifiedMs) implements Serializable {
  public FileStamp {
    path = UserText.maskPath(path);
  }
}
