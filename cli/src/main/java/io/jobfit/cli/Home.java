package io.jobfit.cli;

import java.nio.file.Path;
import java.util.Optional;

/** The folder that jobfit is installed in, which the launcher gives as {@code jobfit.root}. */
final class Home {
  private Home() {}

  /** A file in {@code conf/}. Empty without the launcher, as under {@code spark-submit}. */
  static Optional<Path> conf(String name) {
    return Optional.ofNullable(System.getProperty("jobfit.root"))
        .map(root -> Path.of(root, "conf", name));
  }
}
