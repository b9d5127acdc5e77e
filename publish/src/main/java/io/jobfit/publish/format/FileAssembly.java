package io.jobfit.publish.format;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;

/**
 * Brings the finished pieces of single files together. The task that writes a file only copies
 * bytes.
 */
public final class FileAssembly {
  private FileAssembly() {}

  /** Some bytes of the file with this number. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Piece(int file, long position, byte[] bytes) implements Serializable {}

  /** Runs on an executor, and must take all pieces. A file may have none. */
  public interface FileWriter extends Serializable {
    void write(int file, Iterator<Piece> inOrder) throws IOException;
  }

  private record Place(int file, long position) implements Serializable, Comparable<Place> {
    @Override
    public int compareTo(Place other) {
      return file != other.file
          ? Integer.compare(file, other.file)
          : Long.compare(position, other.position);
    }
  }

  private static final class ByFile extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final int tasks;

    ByFile(int tasks) {
      this.tasks = tasks;
    }

    @Override
    public int numPartitions() {
      return tasks;
    }

    @Override
    public int getPartition(Object key) {
      return ((Place) key).file() % tasks;
    }
  }

  public static void write(JavaRDD<Piece> pieces, int files, FileWriter writer) {
    int tasks = Math.min(files, Tasks.perStage(pieces));
    pieces
        .keyBy(piece -> new Place(piece.file(), piece.position()))
        .repartitionAndSortWithinPartitions(new ByFile(tasks))
        .values()
        .mapPartitionsWithIndex(
            (task, sorted) -> {
              PeekingIterator<Piece> all = Iterators.peekingIterator(sorted);
              for (int file = task; file < files; file += tasks) {
                writer.write(file, ofFile(file, all));
              }
              return List.of(task).iterator();
            },
            false)
        .count();
  }

  private static Iterator<Piece> ofFile(int file, PeekingIterator<Piece> all) {
    return new Prefix<>(all, piece -> piece.file() == file);
  }
}
