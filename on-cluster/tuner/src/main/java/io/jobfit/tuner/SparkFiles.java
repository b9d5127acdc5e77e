package io.jobfit.tuner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jobfit.contract.Hashes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What a Spark application's files show as it is submitted. */
final class SparkFiles {
  /** Other addresses, such as a database's, are never opened. */
  private static final Pattern PATH =
      Pattern.compile("(?:[\\w.-]+=)?((?:/|file:/|(?:hdfs|viewfs|s3[an]?|gs|abfss?|wasbs?)://).*)");

  private SparkFiles() {}

  /**
   * A hash of its jar or script and its Python files. Of one that is not local, only the length
   * counts.
   */
  static String code(SparkCommandLine command, Configuration conf) throws IOException {
    StringBuilder code = new StringBuilder();
    for (String name : (command.resource + "," + command.option("--py-files")).split(",", -1)) {
      File local = new File(name.replaceFirst("^(file|local):", ""));
      if (local.isFile()) {
        code.append(content(local));
      } else if (name.contains("://")) {
        code.append(bytes(name, conf));
      }
    }
    return Hashes.of(code.toString());
  }

  /** An archive lists its entries' checksums, so a large one need not be read. */
  private static String content(File file) throws IOException {
    if (!file.getName().matches(".*\\.(jar|zip|egg)")) {
      return new String(Files.readAllBytes(file.toPath()), ISO_8859_1);
    }
    try (ZipFile archive = new ZipFile(file)) {
      return Long.toString(
          archive.stream()
              .filter(entry -> !entry.getName().startsWith("META-INF/"))
              .mapToLong(ZipEntry::getCrc)
              .sum());
    }
  }

  /** The bytes under the paths among its arguments, as far as they exist. */
  static long inputBytes(SparkCommandLine command, Configuration conf) throws IOException {
    long bytes = 0;
    for (String argument : command.arguments) {
      bytes += bytes(argument, conf);
    }
    return bytes;
  }

  private static long bytes(String argument, Configuration conf) throws IOException {
    Matcher path = PATH.matcher(argument);
    return path.matches() ? JobSubmission.bytesUnder(new Path(path.group(1)), conf) : 0;
  }
}
