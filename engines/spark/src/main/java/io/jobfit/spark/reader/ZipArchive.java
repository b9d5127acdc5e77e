package io.jobfit.spark.reader;

import io.jobfit.core.files.FileOpener;
import io.jobfit.core.files.SourceFile;
import io.jobfit.spark.events.EventReader;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files in a zip, such as the history server's download. A stream cannot seek, so the archive
 * is opened again whenever an earlier file is wanted.
 */
final class ZipArchive implements FileOpener, Closeable {
  /** A jar is a zip too. One whose first files hold no event is not searched further. */
  private static final int FILES_TRIED = 16;

  private final SourceFile archive;
  private final FileOpener files;
  private final Map<String, Integer> positions = new LinkedHashMap<>();
  private @Nullable ZipInputStream zip;
  private int next;
  private boolean broken;

  ZipArchive(SourceFile archive, FileOpener files) {
    this.archive = archive;
    this.files = files;
  }

  static boolean recognizes(byte[] head) {
    return head.length > 4 && head[0] == 'P' && head[1] == 'K' && head[2] == 3 && head[3] == 4;
  }

  /** Its files, under its own path. There are none unless one is an event log. */
  List<SourceFile> list() throws IOException {
    boolean hasLog = false;
    int count = 0;
    InputStream raw = files.open(archive.path());
    WatchedStream file = new WatchedStream(raw);
    try (raw;
        ZipInputStream in = new ZipInputStream(file)) {
      for (ZipEntry entry = in.getNextEntry();
          entry != null && (hasLog || count < FILES_TRIED);
          entry = in.getNextEntry()) {
        positions.putIfAbsent(archive.path() + "/" + entry.getName(), count++);
        if (!hasLog) {
          try (LogText text = new LogText(in)) {
            hasLog = EventReader.recognizes(text.head());
          }
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      file.throwIfRefused();
      broken = true;
    }
    return hasLog
        ? positions.keySet().stream()
            .filter(path -> !path.endsWith("/"))
            .map(path -> new SourceFile(path, 0, 0))
            .toList()
        : List.of();
  }

  boolean isBroken() {
    return broken;
  }

  private ZipInputStream rewind() throws IOException {
    close();
    next = 0;
    zip = new ZipInputStream(new BufferedInputStream(files.open(archive.path())));
    return zip;
  }

  @Override
  public InputStream open(String path) throws IOException {
    int position = Objects.requireNonNull(positions.get(path));
    ZipInputStream in = zip == null || position < next ? rewind() : zip;
    for (; next <= position; next++) {
      in.getNextEntry();
    }
    return new FilterInputStream(in) {
      @Override
      public void close() {}
    };
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }
}
