package io.jobfit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jobfit.store.testing.StoreExtension;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Under root the visitor is the user {@code nobody}. Otherwise it merely lacks the credentials. */
@ExtendWith(StoreExtension.class)
class OtherUserIT {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Store store;
  private final Path folder;
  private final SparkEnv spark;

  @TempDir Path open;

  OtherUserIT(Store store, SparkSession spark) {
    this.store = store;
    this.folder = ((StoreLocation.Folder) store.location()).path();
    this.spark = spark.sparkContext().env();
  }

  @Test
  void everyPortRefusesThoseWithoutTheCredentialsAndNoFolderCanBeRead() throws Exception {
    String key = Files.readString(folder.resolve("scratch/key.pem"));
    Map<String, Integer> ports = ports();
    Properties given = new Properties();
    ports.forEach((service, port) -> given.setProperty(service, port.toString()));
    given.setProperty("services", String.join(",", ports.keySet()));
    given.setProperty(
        "trusted", hand("trusted.pem", key.substring(key.indexOf("-----BEGIN CERTIFICATE"))));
    given.setProperty("stranger.key", hand("stranger.pem", ProcessCertificate.generate()));
    given.setProperty("stranger.secret", "a guess");
    given.setProperty("invited.key", hand("invited.pem", key));
    given.setProperty("invited.secret", spark.securityManager().getSecretKey());
    List<String> folders = new ArrayList<>(List.of(open.toString()));
    privateFolders().forEach(one -> folders.add(one.toString()));
    given.setProperty("folders", String.join("\n", ROOT ? folders : folders.subList(0, 1)));

    // As an operator does who shares what is published in it.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    List<String> printed = visit(given, "plain", "anonymous", "stranger", "invited");

    assertThat(printed.stream().filter(line -> line.startsWith("admitted: ")))
        .as(String.join("\n", printed))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    ports.keySet().stream().map(service -> "admitted: invited " + service),
                    Stream.of("admitted: read " + open))
                .toList());
    for (Path one : privateFolders()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(one)))
          .as(one.toString())
          .isEqualTo("rwx------");
    }
  }

  @Test
  void theProcessListensOnNoOtherPort() throws IOException {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/net")), "not Linux");
    Set<String> own = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          own.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          // A port that listens stays open.
        }
      }
    }
    List<Integer> listening = new ArrayList<>();
    for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] cells = line.strip().split(" +", -1);
        if (cells[3].equals("0A") && own.contains("socket:[" + cells[9] + "]")) {
          listening.add(Integer.parseInt(cells[1].substring(cells[1].indexOf(':') + 1), 16));
        }
      }
    }

    assertThat(listening).containsExactlyInAnyOrderElementsOf(ports().values());
  }

  private Map<String, Integer> ports() throws IOException {
    try (Admin admin = store.connection().getAdmin()) {
      return Map.of(
          "zookeeper", admin.getConfiguration().getInt(HConstants.ZOOKEEPER_CLIENT_PORT, 0),
          "master", admin.getMaster().getPort(),
          "regionserver", admin.getRegionServers().iterator().next().getPort(),
          "driver", spark.rpcEnv().address().port(),
          "blocks", spark.blockManager().blockManagerId().port());
    }
  }

  private List<Path> privateFolders() {
    return Stream.of(
            Stream.of("hbase", "scratch", "logs").map(folder::resolve),
            Stream.of(spark.blockManager().diskBlockManager().localDirs()).map(File::toPath),
            Stream.of(Path.of(SparkFiles.getRootDirectory()).getParent()))
        .flatMap(folders -> folders)
        .toList();
  }

  private String hand(String name, String content) throws IOException {
    return Files.writeString(open.resolve(name), content).toString();
  }

  private List<String> visit(Properties given, String... visits) throws Exception {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@"
                + hand(
                    "jvm.options",
                    Files.readString(
                        Path.of(System.getProperty("jobfit.root"), "conf/jvm.options"))),
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            readableClassPath(),
            Visitor.class.getName()));
    command.addAll(List.of(visits));
    assertThat(new ProcessBuilder("chmod", "-R", "a+rX", open.toString()).start().waitFor())
        .isZero();
    Process visitor =
        new ProcessBuilder(command).directory(open.toFile()).redirectErrorStream(true).start();
    try (OutputStream in = visitor.getOutputStream()) {
      given.store(in, null);
    }
    List<String> printed = visitor.inputReader().lines().toList();
    assertThat(visitor.waitFor()).as(String.join("\n", printed)).isZero();
    return printed;
  }

  /** A copy, since Maven's jars lie in a home folder. */
  private String readableClassPath() throws IOException {
    List<String> copies = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      File copy = open.resolve("library-" + copies.size()).toFile();
      if (entry.endsWith(".jar")) {
        FileUtils.copyFile(new File(entry), copy);
      } else if (new File(entry).isDirectory()) {
        FileUtils.copyDirectory(new File(entry), copy, file -> !file.getName().contains("log4j"));
      }
      copies.add(copy.toString());
    }
    return String.join(File.pathSeparator, copies);
  }
}
