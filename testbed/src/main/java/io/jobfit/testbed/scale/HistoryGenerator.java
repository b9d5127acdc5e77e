package io.jobfit.testbed.scale;

import io.jobfit.testbed.sample.JobfitProgram;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lays out made-up runs as their engines do. A run follows from its number, and a day has 50,000.
 */
public final class HistoryGenerator {
  /** Two families in five are MapReduce's, two Spark's and one Tez's. */
  public static final List<Engine> MIXED =
      List.of(Engine.MAPREDUCE, Engine.SPARK, Engine.TEZ, Engine.MAPREDUCE, Engine.SPARK);

  static final int USUAL_TASKS = 50;
  static final long MS_BETWEEN_RUNS = 1728;
  private static final long FIRST_MS = Instant.parse("2026-03-01T00:00:00Z").toEpochMilli();

  private final Path folder;
  private final int tasks;
  private final List<Engine> engines;
  private final RecordedEvents events;
  private final String recordedConf;

  /** The runs of a MapReduce family share one whole configuration, by hard links. */
  private final Map<String, Path> confs = new ConcurrentHashMap<>();

  /** What writes a log. */
  public enum Engine {
    MAPREDUCE,
    SPARK,
    TEZ
  }

  /** Runs have so many tasks on average, and the families go round these engines. */
  public HistoryGenerator(Path folder, int tasks, List<Engine> engines) throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    this.engines = List.copyOf(engines);
    Path recorded;
    try (Stream<Path> files = Files.walk(JobfitProgram.ROOT.resolve("test-resources/history"))) {
      recorded =
          files
              .filter(file -> file.toString().contains("browser"))
              .sorted()
              .findFirst()
              .orElseThrow();
    }
    events = new RecordedEvents(recorded);
    recordedConf =
        Files.readString(
            recorded.resolveSibling(
                recorded.getFileName().toString().split("-", 2)[0] + "_conf.xml"));
  }

  /** Writes the runs that follow so many earlier ones. They go round so many families. */
  public void add(int earlier, int runs, int families) {
    IntStream.range(earlier, earlier + runs)
        .parallel()
        .forEach(
            run -> {
              try {
                write(run + 1, run % families);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  /**
   * Frees the disk of the logs that a night has read. Each keeps its length and time, so a later
   * night lists as much as before, and fails if it reads one again.
   */
  void hollow() throws IOException {
    try (Stream<Path> files = Files.find(folder, 2, (path, its) -> its.isRegularFile())) {
      for (Path log : files.filter(file -> !file.toString().endsWith(".xml")).toList()) {
        FileTime modified = Files.getLastModifiedTime(log);
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
          long length = file.length();
          file.setLength(0);
          file.setLength(length);
        }
        Files.setLastModifiedTime(log, modified);
      }
    }
  }

  /** What the ids of the run with this number, from 1, end with. */
  static String id(int run) {
    return "%d_%04d".formatted(FIRST_MS, run);
  }

  private void write(int run, int familyNumber) throws IOException {
    MadeUpFamily family = MadeUpFamily.number(familyNumber, tasks);
    String id = id(run);
    long submitMs = FIRST_MS + MS_BETWEEN_RUNS * (run - 1);
    Path serial = Files.createDirectories(folder.resolve("%06d".formatted(run / 1000)));
    switch (engines.get(familyNumber % engines.size())) {
      case MAPREDUCE -> writeJob(serial, family, id, submitMs);
      case SPARK ->
          Files.writeString(
              serial.resolve("application_" + id), new MadeUpApplication(family, id).log(submitMs));
      case TEZ ->
          Files.writeString(
              serial.resolve("history.txt.appattempt_" + id + "_000001"),
              new MadeUpDag(family, id).log(submitMs));
    }
  }

  private void writeJob(Path serial, MadeUpFamily family, String id, long submitMs)
      throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(
            Files.newOutputStream(
                serial.resolve("job_%s-%d-%s.jhist".formatted(id, submitMs, family.name()))),
            1 << 16)) {
      new MadeUpRun(family, id, events, events.begin(out)).write(submitMs);
    }
    Path conf = serial.resolve("job_" + id + "_conf.xml");
    Path first = confs.get(family.name());
    if (first == null) {
      confs.put(family.name(), Files.writeString(conf, family.conf(recordedConf)));
    } else {
      Files.createLink(conf, first);
    }
  }
}
