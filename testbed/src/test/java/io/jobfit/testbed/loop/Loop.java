package io.jobfit.testbed.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** A real YARN cluster, and a store into which jobfit reads its history. */
final class Loop implements AutoCloseable {
  static final String USER = "ada";

  /** One task at a time, in three times the memory that it needs. */
  static final Map<String, String> WASTEFUL =
      new TreeMap<>(
          Map.of(
              "mapreduce.map.memory.mb",
              "896",
              "mapreduce.map.java.opts",
              "-Xmx716m",
              "mapreduce.reduce.memory.mb",
              "896",
              "mapreduce.reduce.java.opts",
              "-Xmx716m",
              "mapreduce.job.reduce.slowstart.completedmaps",
              "1"));

  /** The machine's speed can halve between two runs, which must not decide what is advised. */
  private static final String POLICY = "min_gain_percent: 2\ntolerated_slowdown_percent: 1000\n";

  final LocalCluster cluster;
  final Path folder;

  /** What one command printed, and the configurations that its jobs ran with. */
  record Execution(int exit, String log, List<Path> histories) {
    List<Configuration> confs() {
      return histories.stream()
          .map(
              history -> {
                Configuration conf = new Configuration(false);
                conf.addResource(
                    new org.apache.hadoop.fs.Path(
                        history.resolveSibling(jobId(history) + "_conf.xml").toUri()));
                return conf;
              })
          .toList();
    }

    List<String> values(String key) {
      return confs().stream().map(conf -> conf.get(key)).toList();
    }
  }

  Loop(Path folder) throws IOException {
    this.folder = folder;
    this.cluster =
        LocalCluster.start(
            NodeSize.TWO_CORES,
            Map.of(
                "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms",
                "200",
                "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms",
                "200"));
  }

  /** Runs a script in real Hive, under the whitelist that the manual gives for HiveServer2. */
  Execution hive(String script) throws IOException, InterruptedException {
    List<Path> libraries = new ArrayList<>(List.of(tunerJar()));
    Stream.of(
            Files.readString(JobfitProgram.ROOT.resolve("testbed/hive/target/classpath"))
                .split(File.pathSeparator))
        .map(Path::of)
        .forEach(libraries::add);
    Files.writeString(folder.resolve("query.sql"), script);
    ProcessBuilder client =
        cluster.client(
            USER, libraries, "io.jobfit.testbed.hive.HiveScript", List.of("query.sql", "rows"));
    client
        .command()
        .addAll(
            1,
            Stream.of("java.net", "java.util", "java.util.regex", "java.util.concurrent.atomic")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList());
    String whitelist =
        Files.readAllLines(JobfitProgram.ROOT.resolve("docs/mapreduce.md")).stream()
            .filter(
                line -> line.startsWith("hive.security.authorization.sqlstd.confwhitelist.append="))
            .findFirst()
            .orElseThrow();
    client.command().add(1, "-D" + whitelist);
    return run(client);
  }

  static String lines(Map<String, String> settings, String form) {
    return settings.entrySet().stream()
        .map(setting -> form.formatted(setting.getKey(), setting.getValue()))
        .collect(Collectors.joining());
  }

  /** All that turns the tuner on, beside its jar. */
  Map<String, String> tuner() {
    return Map.of(
        "mapreduce.framework.name", "jobfit",
        "jobfit.tuner.advice", folder.resolve("published").toUri().toString(),
        // The machine that runs the tests may be busy.
        "jobfit.tuner.timeout-ms", "20000");
  }

  static Path tunerJar() {
    return JobfitProgram.ROOT.resolve("on-cluster/tuner/target/jobfit-tuner.jar");
  }

  void put(String path, String text) throws IOException {
    try (OutputStream out = cluster.fileSystem().create(new org.apache.hadoop.fs.Path(path))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** The sorted lines of a job's output, which is then deleted. */
  List<String> take(String output) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileStatus part :
        cluster.fileSystem().globStatus(new org.apache.hadoop.fs.Path(output, "part-*"))) {
      try (InputStream in = cluster.fileSystem().open(part.getPath())) {
        lines.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
      }
    }
    cluster.fileSystem().delete(new org.apache.hadoop.fs.Path(output), true);
    return lines.stream().sorted().toList();
  }

  Execution run(ProcessBuilder client) throws IOException, InterruptedException {
    Process process = client.directory(folder.toFile()).redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Execution(process.waitFor(), log, cluster.saveNewHistory(folder.resolve("history")));
  }

  /** Returns the published folder. */
  Path nightly() throws IOException, InterruptedException {
    return nightly(folder);
  }

  static Path nightly(Path folder) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("policy.yaml"), POLICY);
    String summary =
        jobfit(
            folder,
            "nightly",
            "--strict",
            "--policy=policy.yaml",
            "--format=json",
            "--history=history",
            "--store=store",
            "--out=published");
    return Path.of(new ObjectMapper().readTree(summary).get("output").asText());
  }

  static JsonNode table(Path published, String name) throws IOException {
    return new ObjectMapper().readTree(published.resolve(name + ".json").toFile());
  }

  /** The advice stands, and its saving is what the clocks showed, however fast the machine was. */
  static void assertSavingIsCounted(Path published, Execution plain, List<Execution> advised)
      throws IOException {
    Map<String, Double> seconds = new HashMap<>();
    table(published, "runs")
        .forEach(run -> seconds.put(run.get("job_id").asText(), run.get("seconds").asDouble()));
    ToDoubleFunction<Execution> took =
        one -> one.histories().stream().map(Loop::jobId).mapToDouble(seconds::get).sum();
    double before = took.applyAsDouble(plain);
    double saved = before - advised.stream().mapToDouble(took).average().orElseThrow();
    String version = advised.get(0).values("jobfit.recommendation").get(0);

    assertThat(table(published, "outcomes"))
        .filteredOn(row -> row.get("version").asText().equals(version))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("state").asText()).isIn("applied", "confirmed");
              assertThat(row.get("current").asInt()).isOne();
              assertThat(row.get("runs").asInt()).isEqualTo(advised.size());
              assertThat(row.get("realised_seconds_saved").asDouble())
                  .isCloseTo(saved, within(0.02 * before));
              assertThat(row.get("realised_gb_seconds_saved").doubleValue())
                  .matches(gb -> saved > 0 ? gb > 0 : gb != 0, "saves memory unless it was slower");
            });
  }

  /** The family that jobfit read from each history, beside the one that the tuner stamped. */
  void assertKeysAgree(Execution execution, Path published) throws IOException {
    Map<String, String> families = new HashMap<>();
    table(published, "runs")
        .forEach(run -> families.put(run.get("job_id").asText(), run.get("family").asText()));
    assertThat(execution.values("jobfit.family"))
        .doesNotContainNull()
        .isEqualTo(
            execution.histories().stream().map(history -> families.get(jobId(history))).toList());
  }

  /** From what Maven has just built. The launcher would build again. */
  static String jobfit(Path folder, String... arguments) throws IOException, InterruptedException {
    Path built = JobfitProgram.ROOT.resolve("cli/target");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + JobfitProgram.ROOT.resolve("conf/jvm.options"),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                built.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(built.resolve("classpath")),
                "io.jobfit.cli.Jobfit"));
    command.addAll(List.of(arguments));
    Path log = folder.resolve("jobfit.log");
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    return out;
  }

  static String jobId(Path history) {
    return history.getFileName().toString().split("-", 2)[0];
  }

  @Override
  public void close() {
    cluster.close();
  }
}
