package io.jobfit.spark.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.jobfit.spark.testing.Logs;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.util.JsonProtocol$;

/**
 * Times reading real logs from memory on one thread, beside Spark's own parser, bare tokenising and
 * bare decompression. All four decompress alike.
 */
final class ReadingBenchmark {
  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 3;
  private static final JsonFactory JSON = new JsonFactory();

  private interface Way {
    /** Returns a count of what it found. */
    long read(byte[] log) throws IOException;
  }

  private ReadingBenchmark() {}

  public static void main(String[] args) throws IOException {
    for (String archive : List.of("spark-logs.tar.xz", "spark-sweeps.tar.xz")) {
      List<byte[]> logs = new ArrayList<>();
      Logs.eachShared(
          archive,
          (path, bytes) -> {
            if (!path.contains("malformed") && !Logs.read("log", bytes).jobs().isEmpty()) {
              logs.add(bytes);
            }
          });
      compare(archive, logs);
    }
  }

  private static void compare(String name, List<byte[]> logs) throws IOException {
    List<Way> ways =
        List.of(
            log -> Logs.only(Logs.read("log", log)).tasks(),
            ReadingBenchmark::withSpark,
            ReadingBenchmark::tokenise,
            log -> text(log).transferTo(OutputStream.nullOutputStream()));
    double[][] seconds = new double[ways.size()][ROUNDS];
    long[] counts = new long[ways.size()];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (int way = 0; way < ways.size(); way++) {
        long start = System.nanoTime();
        counts[way] = 0;
        for (byte[] log : logs) {
          counts[way] += ways.get(way).read(log);
        }
        seconds[way][Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
      }
    }
    double[] median =
        Arrays.stream(seconds)
            .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[ROUNDS / 2])
            .toArray();
    double mb = counts[3] / 1e6;
    System.out.printf(
        "%s: %d logs, %.0f MB, %d tasks; Spark parsed %d events%n",
        name, logs.size(), mb, counts[0], counts[1]);
    System.out.printf(
        "  jobfit %.0f MB/s, JsonProtocol %.0f, tokenising %.0f, decompressing %.0f: %.1f times as"
            + " fast as JsonProtocol%n",
        mb / median[0], mb / median[1], mb / median[2], mb / median[3], median[1] / median[0]);
  }

  private static InputStream text(byte[] log) throws IOException {
    return new LogText(new ByteArrayInputStream(log));
  }

  /** As the history server does, it passes over events that it does not know. */
  private static long withSpark(byte[] log) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(text(log), UTF_8))) {
      return lines.lines().filter(ReadingBenchmark::parses).count();
    }
  }

  private static boolean parses(String line) {
    try {
      return JsonProtocol$.MODULE$.sparkEventFromJson(line) != null;
    } catch (Exception unknown) {
      return false;
    }
  }

  private static long tokenise(byte[] log) throws IOException {
    long tokens = 0;
    try (JsonParser json = JSON.createParser(text(log))) {
      while (json.nextToken() != null) {
        tokens++;
      }
    }
    return tokens;
  }
}
