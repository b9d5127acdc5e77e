package io.jobfit.testbed.tez;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

/**
 * A YARN cluster with Tez, and generated sales. Hive's metastore and the history are in one folder.
 */
public final class HiveOnTez implements AutoCloseable {
  /** Cores are scheduled, so it runs a master and two tasks at once. */
  private static final NodeSize NODE = new NodeSize(12_288, 3);

  private static final int SESSION_MINUTES = 10;
  private static final String HISTORY = "/tez-history";

  private static final List<String> OPENS =
      Stream.of(
              "java.lang",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.regex",
              "java.util.concurrent.atomic")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private static final String TABLES =
      """
      CREATE EXTERNAL TABLE IF NOT EXISTS sales (id INT, item INT, shop INT, cents INT)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/tables/sales';
      CREATE EXTERNAL TABLE IF NOT EXISTS shops (shop INT, region STRING)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/tables/shops';
      """;

  private final LocalCluster cluster;
  private final Path folder;
  private final List<Path> hive;

  /** Keeps each session's history as text, protobuf and timeline logs, in a folder for each. */
  public HiveOnTez(Path folder, int files, int salesEach) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.hive =
        Stream.concat(
                Stream.of(JobfitProgram.ROOT.resolve("testbed/hive/target/classes")),
                Stream.of(
                        Files.readString(
                                JobfitProgram.ROOT.resolve("testbed/hive/target/classpath"))
                            .split(File.pathSeparator))
                    .map(Path::of))
            .toList();
    this.cluster =
        LocalCluster.start(
            NODE,
            Map.of(
                "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "200",
                "yarn.scheduler.capacity.resource-calculator",
                    "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"));
    try (OutputStream site = Files.newOutputStream(cluster.siteFolder().resolve("tez-site.xml"))) {
      tezSite().writeXml(site);
    }
    cluster.fileSystem().mkdirs(new org.apache.hadoop.fs.Path(HISTORY, "timeline"));
    cluster.fileSystem().mkdirs(new org.apache.hadoop.fs.Path(HISTORY, "text"));
    Random random = new Random(1);
    for (int file = 0; file < files; file++) {
      int first = file * salesEach;
      write(
          "sales/" + file,
          salesEach,
          row ->
              (first + row)
                  + ","
                  + random.nextInt(5000)
                  + ","
                  + random.nextInt(100)
                  + ","
                  + random.nextInt(10_000));
    }
    write("shops/0", 100, shop -> shop + ",region" + shop % 7);
  }

  private Configuration tezSite() throws IOException {
    String history = cluster.fileSystem().getUri() + HISTORY;
    String jvm = String.join(" ", OPENS) + " -XX:+UseSerialGC -XX:TieredStopAtLevel=1";
    Configuration site = new Configuration(false);
    site.set("tez.ignore.lib.uris", "true");
    String classpath =
        Stream.concat(
                Stream.of(cluster.siteFolder().toString(), System.getProperty("java.class.path")),
                hive.stream().map(Path::toString))
            .collect(Collectors.joining(File.pathSeparator));
    // As one jar's manifest, since each configuration in the history repeats it.
    site.set(
        "tez.cluster.additional.classpath.prefix",
        FileUtil.createJarWithClassPath(
            classpath, new org.apache.hadoop.fs.Path(cluster.siteFolder().toString()), Map.of())[
            0]);
    site.set("tez.am.resource.memory.mb", "512");
    site.set("tez.am.launch.cmd-opts", jvm);
    site.set("tez.task.launch.cmd-opts", jvm);
    site.set("tez.am.am-rm.heartbeat.interval-ms.max", "200");
    site.set("tez.am.sleep.time.before.exit.millis", "0");
    site.set("tez.am.tez-ui.webservice.enable", "false");
    site.set("tez.am.acls.enabled", "false");
    site.set("tez.history.logging.service.class", "io.jobfit.testbed.hive.EveryHistoryService");
    site.set("tez.simple.history.logging.dir", history + "/text");
    site.set("tez.history.logging.proto-base-dir", history + "/protobuf");

    site.set("tez.testbed.timeline.dir", history + "/timeline");
    return site;
  }

  private void write(String file, int rows, IntFunction<String> row) throws IOException {
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(
                cluster.fileSystem().create(new org.apache.hadoop.fs.Path("/tables", file)),
                UTF_8))) {
      for (int i = 0; i < rows; i++) {
        out.write(row.apply(i) + "\n");
      }
    }
  }

  /** Has the folders {@code text}, {@code protobuf} and {@code timeline}. */
  public Path history() {
    return folder.resolve("history");
  }

  /** Runs a script, and returns its rows. Its Tez session starts with its first query. */
  public List<String> session(String script) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("query.sql"), TABLES + "SET hive.execution.engine=tez;\n" + script);
    Path log = folder.resolve("hive.log");
    ProcessBuilder client =
        cluster.client(
            "etl", hive, "io.jobfit.testbed.hive.HiveScript", List.of("query.sql", "rows"));
    client.command().addAll(1, OPENS);
    Process process =
        client
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (!process.waitFor(SESSION_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
      process.destroy();
      throw new IOException("Hive failed. See " + log + ".");
    }
    cluster.awaitNoContainers();
    FileUtil.fullyDelete(history().toFile());
    FileUtil.copy(
        cluster.fileSystem(),
        new org.apache.hadoop.fs.Path(HISTORY),
        history().toFile(),
        false,
        new Configuration());
    return Files.readAllLines(folder.resolve("rows"));
  }

  @Override
  public void close() {
    cluster.close();
  }
}
