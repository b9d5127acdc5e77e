package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Generated jobs that carry one secret in every place where a user can put text. */
final class SecretJobs {
  static final String SECRET = "Hunter2";

  private SecretJobs() {}

  /** A job named with a login, with a password in a counter's name and in its reducers' options. */
  static GeneratedJob copy(int number, double day) {
    GeneratedJob job = GeneratedJob.onDay(number);
    job.day = day;
    job.name = "copy s3a://id:" + SECRET + "@bucket/in";
    job.counters.put("rows of jdbc:mysql://db/x?password=" + SECRET, 5L);
    return job.own("mapreduce.reduce.java.opts", "-Xmx3276m -Dwho=" + SECRET);
  }

  /** A query whose literal is in the name of its history file. */
  static GeneratedJob query(int number, double day) {
    GeneratedJob job =
        GeneratedJob.onDay(number).hive("select '" + SECRET + "', count(*) from people group by 1");
    job.day = day;
    return job;
  }

  /** The files under a folder that hold the secret, plainly or in any zlib stream. */
  static List<Path> leaks(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (holds(file.toString()) || holds(Files.readAllBytes(file))) {
          found.add(file);
        }
      }
    }
    return found;
  }

  private static boolean holds(byte[] bytes) {
    boolean found = holds(new String(bytes, ISO_8859_1));
    byte[] plain = new byte[1 << 18];
    for (int at = 0; !found && at + 1 < bytes.length; at++) {
      if (bytes[at] == 0x78 && bytes[at + 1] == (byte) 0x9c) {
        Inflater inflater = new Inflater();
        inflater.setInput(bytes, at, bytes.length - at);
        try {
          found = holds(new String(plain, 0, inflater.inflate(plain), ISO_8859_1));
        } catch (DataFormatException noStream) {
          found = false;
        } finally {
          inflater.end();
        }
      }
    }
    return found;
  }

  static boolean holds(String text) {
    return text.toLowerCase(Locale.ROOT).contains(SECRET.toLowerCase(Locale.ROOT));
  }
}
