package io.jobfit.publish.folder;

import java.util.List;
import java.util.stream.Stream;

/**
 * What was deleted of earlier nights.
 *
 * @param foreignFiles how many files in those folders were kept, since jobfit did not write them
 */
public record Pruning(List<String> folders, long bytes, long foreignFiles) {
  static final Pruning NONE = new Pruning(List.of(), 0, 0);

  Pruning plus(Pruning other) {
    return new Pruning(
        Stream.concat(folders.stream(), other.folders.stream()).toList(),
        bytes + other.bytes,
        foreignFiles + other.foreignFiles);
  }
}
