package io.jobfit.ingest.files;

import io.jobfit.core.sizing.InputLayout;
import io.jobfit.store.fs.HadoopPaths;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;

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
    Deque<String> folders = new ArrayDeque<>(List.of(InputFiles.SITE.canonical(path)));
    Map<Long, Long> splittable = new HashMap<>();
    long bytes = 0;
    long whole = 0;
    long compressed = 0;
    FileStatus largest = null;
    while (!folders.isEmpty()) {
      for (FileStatus file : InputFiles.SITE.list(folders.pop())) {
        String name = file.getPath().getName();
        if (name.startsWith("_") || name.startsWith(".")) {
          continue;
        }
        if (file.isDirectory()) {
          folders.push(HadoopPaths.text(file.getPath()));
        } else if (file.getLen() > 0) {
          boolean inOnePiece = UNSPLITTABLE.matcher(name).matches();
          bytes += file.getLen();
          compressed +=
              inOnePiece || COMPRESSED_IN_BLOCKS.matcher(name).matches() ? file.getLen() : 0;
          largest = largest == null || file.getLen() > largest.getLen() ? file : largest;
          if (inOnePiece) {
            whole++;
          } else {
            splittable.merge(new BigDecimal(file.getLen(), DIGITS).longValue(), 1L, Long::sum);
          }
        }
      }
    }
    return new InputLayout(
        bytes,
        splittable,
        whole,
        compressed,
        largest == null || HadoopPaths.isLocal(largest.getPath()) ? 0 : largest.getBlockSize());
  }
}
