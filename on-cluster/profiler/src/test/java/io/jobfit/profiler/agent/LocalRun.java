package io.jobfit.profiler.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.contract.Probe;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One JVM's run of {@link LocalJobs}: its output, its log and each task's counters. */
final class LocalRun {
  static final int LINES = 20_000;
  static final int WORDS = 10 * LINES;
  static final int VOCABULARY = 1000;

  /** A word is four characters and a separator. */
  static final int TEXT_BYTES = 5 * WORDS;

  private static final Pattern TASK = Pattern.compile("Final Counters for attempt_.*_([mr])_");
  private static final Pattern COUNTER = Pattern.compile("^\t\t([^:=]+)(:.*)?=(\\d+)$");

  /** A task's counters, by the names that Hadoop displays. */
  static final class Task {
    private final Map<String, Long> counters = new HashMap<>();

    long get(String name) {
      return counters.getOrDefault(name, 0L);
    }

    long get(Probe probe) {
      return get(probe.unlimitedName().substring(0, probe.unlimitedName().indexOf('_')));
    }
  }

  final String log;
  private final Path out;
  private final Map<String, List<Task>> tasks = new HashMap<>();

  LocalRun(Path in, Path out, List<String> jvmOptions, String... jobs) throws Exception {
    this.out = Files.createDirectories(out);
    List<String> command = new ArrayList<>();
    // Another JVM is tried with -Dtask.java=PATH.
    command.add(System.getProperty("task.java", System.getProperty("java.home") + "/bin/java"));
    Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"));
    command.addAll(jvmOptions);
    Collections.addAll(command, LocalJobs.class.getName(), in.toString(), out.toString());
    command.addAll(Arrays.asList(jobs));
    Path logFile = out.resolve("log");
    int exit =
        new ProcessBuilder(command)
            .directory(out.toFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile.toFile())
            .start()
            .waitFor();
    log = new String(Files.readAllBytes(logFile), UTF_8);
    assertThat(exit).as(log).isZero();
    readCounters();
  }

  private void readCounters() {
    String job = "";
    Task task = new Task();
    for (String line : log.split("\n", -1)) {
      Matcher start = TASK.matcher(line);
      Matcher counter = COUNTER.matcher(line);
      if (line.startsWith("JOB ")) {
        job = line.substring("JOB ".length());
      } else if (start.find()) {
        task = new Task();
        tasks.computeIfAbsent(job + start.group(1), key -> new ArrayList<>()).add(task);
      } else if (counter.matches()) {
        task.counters.put(counter.group(1), Long.valueOf(counter.group(3)));
      }
    }
  }

  List<Task> maps(String job) {
    return tasks.get(job + "m");
  }

  List<Task> reducers(String job) {
    return tasks.get(job + "r");
  }

  /** Each part file's bytes, in Base64. */
  Map<String, String> output(String job) throws IOException {
    Map<String, String> parts = new TreeMap<>();
    try (Stream<Path> files = Files.list(out.resolve(job))) {
      for (Path file : files.collect(Collectors.toList())) {
        String name = file.getFileName().toString();
        if (name.startsWith("part-")) {
          parts.put(name, Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        }
      }
    }
    return parts;
  }

  /** Writes the same generated text to {@code plain} and {@code gzipped}. */
  static Path writeInput(Path in) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int word = 1; word <= WORDS; word++) {
      text.append(1000 + random.nextInt(VOCABULARY)).append(word % 10 == 0 ? '\n' : ' ');
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    Files.write(Files.createDirectories(in.resolve("plain")).resolve("text"), bytes);
    Path gzipped = Files.createDirectories(in.resolve("gzipped")).resolve("text.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
      out.write(bytes);
    }
    return in;
  }

  /** Unpacks the archive as a node would, and returns the option that attaches it. */
  static String unpackAgent(Path folder) throws IOException {
    Files.createDirectories(folder);
    Path archive =
        Paths.get(
            System.getProperty("jobfit.root"), "on-cluster/profiler/target/jobfit-profiler.zip");
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        try (InputStream in = zip.getInputStream(entry)) {
          Files.copy(in, folder.resolve(entry.getName()));
        }
      }
    }
    return "-javaagent:" + folder.resolve("agent.jar");
  }
}
