package io.jobfit.ingest.files;

import io.jobfit.core.files.SourceFile;
import io.jobfit.core.sizing.InputLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Lists a job's input: its size, its blocks, and what the files' names say of their compression.
 */
public final class InputListing {
  private static final Pattern UNSPLITTABLE =
      Pattern.compile("(?i).*\\.(gz|deflate|snappy|lz4|zst|lzo|lzo_deflate)");
  private static final Pattern COMPRESSED_IN_BLOCKS = Pattern.compile("(?i).*\\.bz2");
  private static final MathContext DIGITS = new MathContext(3);

  private InputListing() {}

  /** Hadoop skips what begins with an underscore or a dot, and so does this. */
  public static InputLayout of(String path) throws IOException {
    Storage storage = Storage.of(path);
    Deque<String> folders = new ArrayDeque<>(List.of(storage.canonical(path)));
    Map<Long, Long> splittable = new HashMap<>();
    long bytes = 0;
    long whole = 0;
    long compressed = 0;
    SourceFile largest = null;
    while (!folders.isEmpty()) {
      Storage.Listing listing = storage.list(folders.pop());
      listing.folders().stream().filter(InputListing::isVisible).forEach(folders::push);
      for (SourceFile file : listing.files()) {
        if (isVisible(file.path()) && file.size() > 0) {
          boolean inOnePiece = UNSPLITTABLE.matcher(file.name()).matches();
          bytes += file.size();
          compressed +=
              inOnePiece || COMPRESSED_IN_BLOCKS.matcher(file.name()).matches() ? file.size() : 0;
          largest = largest == null || file.size() > largest.size() ? file : largest;
          if (inOnePiece) {
            whole++;
          } else {
            splittable.merge(new BigDecimal(file.size(), DIGITS).longValue(), 1L, Long::sum);
          }
        }
      }
    }
    return new InputLayout(
        bytes,
        splittable,
        whole,
        compressed,
        largest == null ? 0 : storage.blockBytes(largest.path()));
  }

  private static boolean isVisible(String path) {
    return !path.matches("(?s).*/[_.][^/]*");
  }
}
