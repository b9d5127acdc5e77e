package io.jobfit.mapreduce.reader;

import io.jobfit.core.files.FileErrors;
import io.jobfit.core.files.FileVerdict;
import io.jobfit.mapreduce.history.DamageException;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;

/** Tells a damaged file from one that the file system would not give. */
final class ReadErrors {
  private ReadErrors() {}

  static FileVerdict verdict(IOException e) {
    return e instanceof DamageException || e instanceof ZipException || e instanceof EOFException
        ? FileVerdict.DAMAGED
        : FileVerdict.UNREADABLE;
  }

  static String reason(IOException e) {
    if (e instanceof DamageException) {
      return String.valueOf(e.getMessage());
    }
    return verdict(e) == FileVerdict.DAMAGED
        ? "the gzip data is cut short or corrupt"
        : FileErrors.describe(e);
  }
}
