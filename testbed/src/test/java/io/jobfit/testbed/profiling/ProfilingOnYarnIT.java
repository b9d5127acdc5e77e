package io.jobfit.testbed.profiling;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.contract.Probe;
import io.jobfit.contract.Stamps;
import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.TaskAttemptInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The profiler and the sampler as a user meets them: through jobfit's commands, on real YARN. */
@Timeout(300)
class ProfilingOnYarnIT {
  private static final Path ROOT = Path.of(System.getProperty("jobfit.root"));
  private static final Path CLI = ROOT.resolve("cli/target");
  private static final int LINES = 60_000;
  private static final int LINE_BYTES = 10;

  private record Ended(int code, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(code).as(err).isZero();
      return new ObjectMapper().readTree(out);
    }
  }

  @TempDir static Path folder;
  private static LocalCluster cluster;
  private static JobInfo plain;
  private static JobInfo profiled;

  @BeforeAll
  @Timeout(600)
  static void runTheJobWithAndWithoutTheProfiler() throws Exception {
    assumeTrue(Files.exists(CLI.resolve("classpath")), "the cli module is not built");
    cluster = LocalCluster.start(NodeSize.TWO_CORES);
    try (var out = cluster.fileSystem().create(hadoopPath("/in/text"))) {
      for (int line = 0; line < LINES; line++) {
        out.write("key-%05d\n".formatted(line * 7919 % 1000).getBytes(UTF_8));
      }
    }
    plain = run("/plain", Map.of());
    profiled = run("/profiled", printedSettings());
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void profiledJobWritesTheSameBytes() throws Exception {
    assertThat(contents("/plain").get("part-r-00000")).hasLineCount(1000);
    assertThat(contents("/profiled")).isEqualTo(contents("/plain"));
    assertThat(attempts(plain)).hasSize(2).allMatch(attempt -> probes(attempt).isEmpty());
  }

  @Test
  void ingestRecoversThePlantedCostsWithin15Percent() throws Exception {
    JsonNode profile =
        jobfit("profile", "--job", profiled.getJobId(), "--from", history(), "--format", "json")
            .json();

    assertPlantedCosts(profile);
    for (String cost : List.of("SETUP_CPU_COST", "SORT_CPU_COST", "WRITE_LOCAL_IO_COST")) {
      assertThat(measured(profile.at("/maps/0/cost_factors/" + cost))).isPositive();
    }
    assertThat(measured(profile.at("/reduce/cost_factors/NETWORK_COST"))).isPositive();
  }

  @Test
  void phasesAddUpToTheTasksTimeWithin10Percent() {
    assertThat(attempts(profiled)).hasSize(2);
    for (TaskAttemptInfo attempt : attempts(profiled)) {
      Map<Probe, Long> probes = probes(attempt);
      long nanos =
          probes.getOrDefault(Probe.AGENT_NANOS, 0L)
              + probes.getOrDefault(Probe.OVERHEAD_NANOS, 0L)
              - probes.getOrDefault(Probe.BACKGROUND_NANOS, 0L);
      for (Map.Entry<Probe, Long> probe : probes.entrySet()) {
        nanos += probe.getKey().isPhase() ? probe.getValue() : 0;
      }
      long millis = attempt.getFinishTime() - attempt.getStartTime();
      System.out.printf(
          "%s took %d ms, its phases %d%n", attempt.getTaskType(), millis, nanos / 1_000_000);
      assertThat(nanos / 1_000_000).isCloseTo(millis, withinPercentage(10));
    }
  }

  @Test
  void jobAtHadoopsLimitOnCountersIsProfiledAllTheSame() {
    assertThat(profiled.getTotalCounters().getGroup("planted")).hasSize(PlantedJob.OWN_COUNTERS);
    assertThat(attempts(profiled)).allMatch(attempt -> probes(attempt).containsKey(Probe.VERSION));
  }

  @Test
  void jobWhoseOwnArchivesDisplaceTheProfilersRunsUnprofiled() throws Exception {
    Map<String, String> settings = printedSettings();
    assertThat(settings.remove("tmparchives")).isNotNull();
    settings.put("mapreduce.job.reduces", "0");

    assertThat(attempts(run("/displaced", settings)))
        .singleElement()
        .matches(attempt -> probes(attempt).isEmpty());
  }

  @Test
  void sampleRunsOneSplitAndTouchesNeitherTheOutputNorWhatFollows() throws Exception {
    FileSystem hdfs = cluster.fileSystem();
    hdfs.mkdirs(hadoopPath("/published"));
    Map<String, String> before = contents("/plain");
    hdfs.delete(hadoopPath("/started"), true);
    int splitBytes = LINES * LINE_BYTES / 4;

    JsonNode profile =
        sample(
                PlantedJob.class,
                "/plain",
                "mapreduce.input.fileinputformat.split.maxsize=" + splitBytes,
                "mapreduce.job.reduces=4")
            .json();

    assertThat(contents("/plain")).isEqualTo(before);
    assertThat(hdfs.exists(hadoopPath("/published"))).as("the driver was ended").isTrue();
    assertThat(hdfs.exists(hadoopPath("/started"))).as("what the driver made").isFalse();
    assertNoScratchIsLeft();
    assertThat(measured(profile.at("/maps/0/cost_factors/MAP_CPU_COST"))).isPositive();
    assertThat(measured(profile.at("/reduce/cost_factors/REDUCE_CPU_COST"))).isPositive();

    JobInfo sample = newHistory();
    assertThat(profile.get("job_id").asText()).isEqualTo(sample.getJobId().toString());
    assertThat(attempts(sample)).as("a map, and a quarter of the reducers").hasSize(2);
    assertThat(sample.getTotalCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue())
        .isBetween(LINES / 4L - 1, LINES / 4L + 1);
    Configuration saved = new Configuration(false);
    saved.addResource(hadoopPath(folder + "/samples/" + sample.getJobId() + "_conf.xml"));
    assertThat(
            Files.getPosixFilePermissions(
                folder.resolve("samples/" + sample.getJobId() + "_conf.xml")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(saved.get(Stamps.PURPOSE)).isEqualTo(Stamps.SAMPLE);
    assertThat(saved.getInt(Stamps.SAMPLE_SPLITS, 0)).isEqualTo(4);
    assertThat(saved.getInt(Stamps.SAMPLE_REDUCES, 0)).isEqualTo(4);
    assertThat(saved.getInt(Stamps.SAMPLE_INPUT_BYTES, 0)).isEqualTo(LINES * LINE_BYTES);
    assertThat(saved.getInt(Stamps.SAMPLE_SPLIT_BYTES, 0)).isEqualTo(splitBytes);
  }

  @Test
  void jobWhoseOutputCannotBeRedirectedIsNeverSubmitted() throws Exception {
    Ended refused = sample(PlantedJob.class, "nowhere");

    assertThat(refused.err()).contains("NullOutputFormat", "It was not submitted");
    assertThat(refused.code()).isEqualTo(1);
    assertThat(cluster.saveNewHistory(history())).isEmpty();
  }

  @Test
  void taskThatWritesOutsideTheOutputFolderIsStoppedFirst() throws Exception {
    Map<String, String> before = contents("/plain");

    Ended stopped = sample(CarelessJob.class, "task");

    assertThat(stopped.err()).contains("a task writes to", "/plain/side-m-00000");
    assertThat(stopped.code()).isEqualTo(1);
    assertThat(contents("/plain")).isEqualTo(before);
    assertNoScratchIsLeft();
    assertThat(newHistory().getJobStatus()).isIn("KILLED", "FAILED");
  }

  @Test
  void driverThatGoesAroundTheFileSystemIsRefused() throws Exception {
    assertThat(sample(CarelessJob.class, "client").err())
        .contains("request delete", "not submitted");
    assertThat(contents("/plain")).containsKey("part-r-00000");
  }

  @Test
  void driverThatGivesUpIsGuardedToItsEndAndLeavesNothing() throws Exception {
    assertThat(sample(CarelessJob.class, "exit").err()).contains("skips deleting", "code 3");
    assertThat(contents("/plain")).containsKey("part-r-00000");
    assertThat(cluster.fileSystem().exists(hadoopPath("/careless"))).isFalse();
  }

  @Test
  void settingsAloneSampleNothing() throws Exception {
    Ended driver =
        await(
            cluster.client(
                "ada",
                List.of(),
                WordCount.class.getName(),
                List.of("-Dmapreduce.framework.name=jobfit-sample", "/in", "/counted")));

    assertThat(driver.err()).contains("not started by jobfit sample");
    assertThat(cluster.saveNewHistory(history())).isEmpty();
  }

  private static void assertNoScratchIsLeft() throws IOException {
    assertThat(cluster.fileSystem().globStatus(hadoopPath("/user/ada/jobfit-samples/*"))).isEmpty();
  }

  private static void assertPlantedCosts(JsonNode profile) {
    double map = measured(profile.at("/maps/0/cost_factors/MAP_CPU_COST"));
    double reduce = measured(profile.at("/reduce/cost_factors/REDUCE_CPU_COST"));
    System.out.printf("Recovered %.0f ns a map's record, %.0f a reducer's%n", map, reduce);
    assertThat(map).isCloseTo(PlantedJob.MAP_NANOS, withinPercentage(15));
    assertThat(reduce).isCloseTo(PlantedJob.REDUCE_NANOS, withinPercentage(15));
  }

  private static double measured(JsonNode field) {
    assertThat(field.path("origin").asText()).isEqualTo("measured");
    return field.get("value").asDouble();
  }

  private static Map<String, String> printedSettings() throws Exception {
    Map<String, String> settings = new TreeMap<>();
    jobfit("profiler-settings", "--format", "json")
        .json()
        .get("settings")
        .fields()
        .forEachRemaining(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
    return settings;
  }

  private static JobInfo run(String output, Map<String, String> settings) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("/in", output));
    settings.forEach((key, value) -> arguments.add(key + "=" + value));
    Ended driver = await(cluster.client("ada", List.of(), PlantedJob.class.getName(), arguments));
    assertThat(driver.code()).as(driver.err()).isZero();
    return newHistory();
  }

  /**
   * There is no Hadoop installation, so a script stands for its launcher, without jobfit's jars.
   */
  private static Ended sample(Class<?> driver, String... arguments) throws Exception {
    List<String> java =
        cluster.client("ada", List.of(), driver.getName(), List.of("/in")).command();
    String command =
        java.stream()
            .map(word -> "'" + word.replaceAll("[^:]*/on-cluster/[^:]*:", "") + "'")
            .collect(joining(" "));
    Path hadoop = folder.resolve("hadoop");
    Files.writeString(hadoop, "#!/bin/sh\nHADOOP_USER_NAME=ada exec " + command + " \"$@\"\n");
    assertThat(hadoop.toFile().setExecutable(true)).isTrue();
    List<Object> all =
        new ArrayList<>(
            List.of("sample", "--format=json", "--out", folder.resolve("samples"), "--", hadoop));
    all.addAll(List.of(arguments));
    return jobfit(all.toArray());
  }

  /** In a JVM of its own, since every container would inherit Spark and HBase from this one. */
  private static Ended jobfit(Object... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + ROOT.resolve("conf/jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Djobfit.root=" + ROOT,
                "-cp",
                CLI.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(CLI.resolve("classpath")),
                "io.jobfit.cli.Jobfit"));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return await(new ProcessBuilder(command));
  }

  private static Ended await(ProcessBuilder builder) throws Exception {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      return new Ended(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private static Path history() {
    return folder.resolve("history");
  }

  private static JobInfo newHistory() throws Exception {
    List<Path> files = cluster.saveNewHistory(history());
    assertThat(files).hasSize(1);
    FileSystem local = FileSystem.getLocal(new Configuration());
    return new JobHistoryParser(local, hadoopPath(files.get(0).toString())).parse();
  }

  private static List<TaskAttemptInfo> attempts(JobInfo job) {
    return job.getAllTasks().values().stream()
        .flatMap(task -> task.getAllTaskAttempts().values().stream())
        .toList();
  }

  private static Map<Probe, Long> probes(TaskAttemptInfo attempt) {
    Map<Probe, Long> probes = new TreeMap<>();
    for (Counter counter : attempt.getCounters().getGroup(Probe.UNLIMITED_GROUP)) {
      Probe probe = Probe.of(Probe.UNLIMITED_GROUP, counter.getName());
      if (probe != null) {
        probes.put(probe, counter.getValue());
      }
    }
    return probes;
  }

  /** Each file's name and its bytes, one character for each. */
  private static Map<String, String> contents(String output) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (FileStatus file : cluster.fileSystem().listStatus(hadoopPath(output))) {
      try (var in = cluster.fileSystem().open(file.getPath())) {
        contents.put(file.getPath().getName(), new String(in.readAllBytes(), ISO_8859_1));
      }
    }
    return contents;
  }

  private static org.apache.hadoop.fs.Path hadoopPath(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }
}
