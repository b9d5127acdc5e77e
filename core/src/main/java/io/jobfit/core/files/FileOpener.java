package io.jobfit.core.files;

import java.io.IOException;
import java.io.InputStream;

/** Opens files, wherever they lie. */
@FunctionalInterface
public interface FileOpener {
  InputStream open(String path) throws IOException;
}
