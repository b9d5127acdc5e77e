package io.jobfit.store.snapshot;

import io.jobfit.core.codec.Codec;
import io.jobfit.store.snapshot.SortedFile.KeyRange;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A snapshot's values by key, in a few files of which a lookup reads a block or two. Answers are in
 * the order of their keys.
 */
public final class SnapshotIndex {
  /** The kinds of key that all engines share. Where the runs of a tuning unit lie, by its key. */
  public static final String UNIT = "unit";

  /** The key of a family's tuning unit, by the family's. */
  public static final String UNIT_OF_FAMILY = "unit-of-family";

  /** A profile that came as a file, by its job id. */
  public static final String IMPORTED = "imported";

  /** Each tuning unit's daily usage, each family's summary, and lists of their names. */
  public static final String USAGE = "usage";

  public static final String FAMILY = "family";
  public static final String NAMES = "names";

  private final SnapshotFolder folder;
  private final int parts;

  SnapshotIndex(SnapshotFolder folder, int parts) {
    this.folder = folder;
    this.parts = parts;
  }

  public static String key(String kind, String name) {
    return kind + "\0" + name;
  }

  /** The values of one kind with any of these names. */
  public <T> List<T> get(String kind, Collection<String> names, Codec<T> codec) {
    Map<Integer, List<KeyRange>> byPart =
        names.stream()
            .distinct()
            .map(name -> KeyRange.only(key(kind, name)))
            .collect(Collectors.groupingBy(range -> SnapshotFiles.indexPart(range.first(), parts)));
    return read(byPart).map(codec::decode).toList();
  }

  /** Every value of one kind, each decoded when the stream reaches it. */
  public <T> Stream<T> all(String kind, Codec<T> codec) {
    return within(List.of(KeyRange.startingWith(key(kind, ""))), codec);
  }

  public <T> Stream<T> within(List<KeyRange> ranges, Codec<T> codec) {
    return read(IntStream.range(0, parts)
            .boxed()
            .collect(Collectors.toMap(part -> part, part -> ranges)))
        .map(codec::decode);
  }

  private Stream<byte[]> read(Map<Integer, List<KeyRange>> byPart) {
    return byPart.entrySet().stream()
        .flatMap(part -> folder.read(() -> read(part.getKey(), part.getValue())).stream())
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue);
  }

  private List<Map.Entry<String, byte[]>> read(int part, List<KeyRange> ranges) throws IOException {
    Path file = new Path(folder.path(), SnapshotFiles.index(part));
    return SortedFile.read(
        folder.files(), file, folder.files().getFileStatus(file).getLen(), ranges);
  }
}
