package io.jobfit.workloads.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.Random;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder that a data set is generated into, with a subfolder for each of its inputs. */
public final class DataFolder {
  /** Makes the line with a given number, counted through all of an input's files. */
  interface Lines {
    void append(long number, Random random, StringBuilder line);
  }

  final DataSet data;
  private final FileSystem fileSystem;
  private final Path root;

  public DataFolder(FileSystem fileSystem, Path root, DataSet data) {
    this.fileSystem = fileSystem;
    this.root = root;
    this.data = data;
  }

  Random random(String purpose) {
    return new Random(data.seed * 1_000_003 + purpose.hashCode());
  }

  /** Fails on a file that exists, and leaves it as it is. */
  void write(String input, int files, int linesPerFile, Lines lines) throws IOException {
    Random random = random(input);
    StringBuilder line = new StringBuilder();
    long number = 0;
    for (int file = 0; file < files; file++) {
      Path path = new Path(root, String.format(Locale.ROOT, "%s/part-%05d", input, file));
      try (Writer out =
          new BufferedWriter(new OutputStreamWriter(fileSystem.create(path, false), UTF_8))) {
        for (int i = 0; i < linesPerFile; i++) {
          line.setLength(0);
          lines.append(number++, random, line);
          out.append(line).append('\n');
        }
      }
    }
  }
}
