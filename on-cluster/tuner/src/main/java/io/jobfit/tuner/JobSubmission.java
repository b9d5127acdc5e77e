package io.jobfit.tuner;

import io.jobfit.contract.Hashes;
import io.jobfit.contract.HeapFlags;
import io.jobfit.contract.JobFacts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.StringUtils;

/** What a job's configuration and files show as it is submitted. */
final class JobSubmission {
  private static final List<String> CLASS_KEYS =
      Arrays.asList(
          "mapreduce.job.map.class",
          "mapreduce.job.combine.class",
          "mapreduce.job.reduce.class",
          "mapreduce.job.partitioner.class",
          "mapred.mapper.class",
          "mapred.combiner.class",
          "mapred.reducer.class",
          "mapred.partitioner.class");

  /** Lists of paths. In the first two, each has its format after a semicolon. */
  private static final String[] INPUT_KEYS = {
    "mapreduce.input.multipleinputs.dir.formats",
    "mapred.input.dir.formats",
    "pig.input.dirs",
    "mapreduce.input.fileinputformat.inputdir"
  };

  private JobSubmission() {}

  /** A hash of the bytes of the job's own functions, as far as its class loader has them. */
  static String code(Configuration conf) throws IOException {
    List<String> names =
        CLASS_KEYS.stream().map(key -> conf.getTrimmed(key, "")).collect(Collectors.toList());
    for (String key :
        Arrays.asList("mapreduce.input.multipleinputs.dir.mappers", "mapred.input.dir.mappers")) {
      Stream.of(conf.getTrimmedStrings(key))
          .map(input -> input.substring(input.lastIndexOf(';') + 1))
          .distinct()
          .sorted()
          .forEach(names::add);
    }
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    for (String name : names) {
      try (InputStream in =
          name.isEmpty()
              ? null
              : conf.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
        if (in != null) {
          IOUtils.copyBytes(in, code, 4096, false);
        }
      }
    }
    return Hashes.of(code.toString("ISO-8859-1"));
  }

  /** The bytes of the files that it names; 0 if it names none. */
  static long inputBytes(Configuration conf) throws IOException {
    JobFacts facts = conf::get;
    long bytes = 0;
    for (String item : StringUtils.split(facts.first(INPUT_KEYS))) {
      if (!item.trim().isEmpty()) {
        Path path = new Path(StringUtils.unEscapeString(item.replaceFirst(";[\\w.$]+$", "")));
        bytes += bytesUnder(path, conf);
      }
    }
    return bytes;
  }

  /** Of all that a pattern matches. */
  static long bytesUnder(Path pattern, Configuration conf) throws IOException {
    FileSystem files = pattern.getFileSystem(conf);
    FileStatus[] matches = files.globStatus(pattern);
    long bytes = 0;
    for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
      bytes +=
          match.isDirectory()
              ? files.getContentSummary(match.getPath()).getLength()
              : match.getLen();
    }
    return bytes;
  }

  /** A key's value. A side without JVM options of its own has the shared ones. */
  static String value(Configuration conf, String key) {
    JobFacts facts = conf::get;
    return HeapFlags.isOptions(key) ? facts.first(key, "mapred.child.java.opts") : facts.first(key);
  }

  /** The same, as a precondition has it. */
  static String comparable(Configuration conf, String key) {
    return HeapFlags.isOptions(key) ? HeapFlags.of(value(conf, key)) : value(conf, key);
  }
}
