package io.jobfit.testbed.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** jobfit's archive, unpacked once into a path with spaces, and its night on the sample. */
final class Installed {
  static final boolean ROOT = System.getProperty("user.name").equals("root");
  static final ObjectMapper JSON = new ObjectMapper();

  private static Path home;
  private static Path firstNight;

  /** A command that has been started. */
  record Running(Process process, Path out, Path err) {
    int exit() throws InterruptedException {
      try {
        assertThat(process.waitFor(6, TimeUnit.MINUTES)).as("it ends").isTrue();
        return process.exitValue();
      } finally {
        process.destroyForcibly();
      }
    }

    String log() throws IOException {
      return Files.readString(err);
    }

    /** Waits for it to succeed. */
    String printed() throws Exception {
      assertThat(exit()).as(log()).isZero();
      return Files.readString(out);
    }

    /** Waits for it to fail, and returns the line that says why. */
    String complaint() throws Exception {
      assertThat(exit()).as(log()).isEqualTo(1);
      return log().lines().filter(line -> line.startsWith("jobfit: ")).findFirst().orElse(log());
    }

    /** From Linux's tables of sockets, which give an address as little-endian words. */
    List<InetAddress> listeningOn() throws IOException {
      Path proc = Path.of("/proc/" + process.pid());
      Set<String> own = new HashSet<>();
      for (File descriptor : proc.resolve("fd").toFile().listFiles()) {
        try {
          own.add(Files.readSymbolicLink(descriptor.toPath()).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // A server's socket stays open.
        }
      }
      List<InetAddress> addresses = new ArrayList<>();
      for (File table :
          proc.resolve("net").toFile().listFiles((folder, name) -> name.matches("tcp6?"))) {
        for (String line : Files.readAllLines(table.toPath())) {
          String[] cells = line.strip().split(" +", -1);
          if (cells[3].equals("0A") && own.contains("socket:[" + cells[9] + "]")) {
            ByteBuffer words = ByteBuffer.wrap(HexFormat.of().parseHex(cells[1].split(":", -1)[0]));
            ByteBuffer address =
                ByteBuffer.allocate(words.capacity()).order(ByteOrder.LITTLE_ENDIAN);
            address.asIntBuffer().put(words.asIntBuffer());
            addresses.add(InetAddress.getByAddress(address.array()));
          }
        }
      }
      return addresses;
    }

    /** As if it were that slow. */
    void pauseUntil(Instant end) throws Exception {
      start(Map.of(), "sh", "-c", "kill -STOP " + process.pid()).printed();
      sleepUntil(end);
      start(Map.of(), "sh", "-c", "kill -CONT " + process.pid()).printed();
    }

    void awaitLog(String text) throws Exception {
      while (!log().contains(text)) {
        assertThat(process.isAlive()).as(log()).isTrue();
        Thread.sleep(50);
      }
    }
  }

  private Installed() {}

  static synchronized Path home() throws Exception {
    if (home == null) {
      Path folder = Files.createTempDirectory("job fit ");
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
      File archive =
          FileUtils.listFiles(
                  JobfitProgram.ROOT.resolve("dist/target").toFile(),
                  new String[] {"tar.gz"},
                  false)
              .iterator()
              .next();
      start(Map.of(), "tar", "xzf", archive, "-C", folder, "--strip-components=1").printed();
      home = folder;
    }
    return home;
  }

  static Path sample() throws Exception {
    return home().resolve("test-resources/history/2026");
  }

  /** A cluster file that gives the sample as its history. */
  static Path clusterFile() throws Exception {
    return Files.writeString(
        home().resolve("clusters.yaml"), "history: test-resources/history/2026\n");
  }

  /** A new folder that any user may write to. */
  static Path openFolder(String name) throws Exception {
    return Files.setPosixFilePermissions(
        Files.createDirectory(home().resolve(name)), PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  /**
   * The start of an {@code env} command that runs in this folder, as cron would, and not as root.
   */
  static List<Object> asOrdinaryUser(Path folder) throws IOException {
    List<Object> command = new ArrayList<>();
    if (ROOT && !Files.readString(Path.of("/proc/self/uid_map")).strip().endsWith(" 1")) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.addAll(
        List.of(
            "env",
            "-i",
            "-C",
            folder,
            "PATH=/usr/bin:/bin",
            "JAVA_HOME=" + System.getProperty("java.home")));
    return command;
  }

  /** What the example for cron leaves after one night, for a user who is not root. */
  static synchronized Path firstNight() throws Exception {
    if (firstNight == null) {
      Path state = openFolder("my state");
      List<String> crontab = Files.readAllLines(home().resolve("conf/schedule/jobfit.cron"));
      List<Object> command = asOrdinaryUser(state);
      command.addAll(
          List.of(
              "JOBFIT_HOME=" + home(),
              "CLUSTERS=" + clusterFile(),
              "STATE=" + state,
              "sh",
              "-c",
              crontab.get(crontab.size() - 1).split(" ", 7)[6]));
      start(Map.of(), command.toArray()).printed();
      firstNight = state;
    }
    return firstNight;
  }

  static Running jobfit(Object... arguments) throws Exception {
    return program(Map.of(), "jobfit", arguments);
  }

  /** One of those in the archive's bin. */
  static Running program(Map<String, String> environment, String name, Object... arguments)
      throws Exception {
    return start(
        environment,
        Stream.concat(Stream.of(home().resolve("bin").resolve(name)), Stream.of(arguments))
            .toArray());
  }

  /** A JVM with these on its class path, and then the archive's libraries. */
  static Running java(Map<String, String> environment, List<Path> first, Object... arguments)
      throws Exception {
    Stream<Path> libraries =
        Stream.of(Files.readString(home().resolve("lib/classpath")).split(":", -1))
            .map(home()::resolve);
    Map<String, String> all = new HashMap<>(environment);
    all.put(
        "CLASSPATH",
        Stream.concat(first.stream(), libraries)
            .map(Path::toString)
            .collect(Collectors.joining(":")));
    return start(
        all,
        Stream.concat(
                Stream.of(
                    Path.of(System.getProperty("java.home"), "bin", "java"),
                    "@" + home().resolve("conf/jvm.options"),
                    "-Xmx1g",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1"),
                Stream.of(arguments))
            .toArray());
  }

  static Running start(Map<String, String> environment, Object... command) throws IOException {
    Path logs = Files.createDirectories(JobfitProgram.ROOT.resolve("testbed/target/commands"));
    Path out = Files.createTempFile(logs, "", ".out");
    Path err = Path.of(out + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(logs.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    return new Running(builder.start(), out, err);
  }

  static void sleepUntil(Instant end) throws InterruptedException {
    Thread.sleep(Math.max(0, Duration.between(Instant.now(), end).toMillis()));
  }

  static Path latest(Path out) throws IOException {
    return out.resolve(Files.readString(out.resolve("LATEST")).strip());
  }

  /** Each table's rows, without the columns that say where and when the history's files lay. */
  static Map<String, JsonNode> tables(Path published) throws IOException {
    Map<String, JsonNode> tables = new TreeMap<>();
    for (File file : FileUtils.listFiles(published.toFile(), new String[] {"json"}, false)) {
      JsonNode rows = JSON.readTree(file);
      rows.forEach(
          row ->
              ((com.fasterxml.jackson.databind.node.ObjectNode) row)
                  .remove(List.of("path", "conf", "modified_ms")));
      tables.put(file.getName().replace(".json", ""), rows);
    }
    return tables;
  }

  static void assertSameTables(Path actual, Path expected, String... ignored) throws IOException {
    Map<String, JsonNode> tables = tables(actual);
    assertThat(tables.get("recommendations")).isNotEmpty();
    tables(expected)
        .forEach(
            (name, rows) -> {
              if (!List.of(ignored).contains(name)) {
                assertThat(tables.get(name)).as(name).containsExactlyElementsOf(rows);
              }
            });
  }
}
