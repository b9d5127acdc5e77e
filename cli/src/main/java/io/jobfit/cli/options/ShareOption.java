package io.jobfit.cli.options;

import io.jobfit.store.Access;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The one way to let others read what a command writes. */
public final class ShareOption {
  @Option(
      names = "--share-with",
      paramLabel = "GROUP",
      description = "A group of yours that may read the files. Default: only you may.")
  @Nullable String group;

  public Access access() {
    return new Access(group, false);
  }
}
