package io.jobfit.core.sizing;

import java.io.IOException;
import java.io.InputStream;

/** The files that a query may name. A relative path starts from the query's own folder. */
public interface QueryFileResolver {
  /** The path by which errors name a file. */
  String resolve(String path);

  InputStream open(String resolved) throws IOException;

  /** Lists a job's input. */
  InputLayout input(String resolved) throws IOException;
}
