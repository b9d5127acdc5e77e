package io.jobfit.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;

/** Generates a little input for a workload and runs it in Hadoop's local runner. */
record LocalRun(Path folder) {
  static LocalRun of(Path folder, String workload, double scale, String... options)
      throws Exception {
    var run = new LocalRun(folder);
    assertThat(run.drive("-Dworkload.data.scale=" + scale, "generate", workload, run.in()))
        .isZero();
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("run", workload, run.in(), run.out()));
    assertThat(run.drive(arguments.toArray(String[]::new))).isZero();
    return run;
  }

  String in() {
    return folder.resolve("in").toString();
  }

  String out() {
    return folder.resolve("out").toString();
  }

  int drive(String... arguments) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.set("pig.temp.dir", folder.resolve("pig").toString());
    conf.setInt("mapreduce.job.reduces", 2);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    return ToolRunner.run(conf, new CorpusDriver(), arguments);
  }

  /** An input's lines, split into fields. */
  List<String[]> input(String name, String separator) throws IOException {
    return lines(Path.of(in(), name)).stream().map(line -> line.split(separator)).toList();
  }

  /** A stage's output, file after file. Never empty, so that no comparison is idle. */
  List<String> output(String stage) throws IOException {
    List<String> lines = lines(Path.of(out(), stage));
    assertThat(lines).isNotEmpty();
    return lines;
  }

  void assertOutput(String stage, List<String> expected) throws IOException {
    assertThat(output(stage).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  void assertOutput(String stage, Map<?, ?> expected) throws IOException {
    assertOutput(
        stage,
        expected.entrySet().stream().map(row -> row.getKey() + "\t" + row.getValue()).toList());
  }

  void assertNumbers(String stage, Map<String, Double> expected) throws IOException {
    List<String[]> rows = output(stage).stream().map(line -> line.split("\t")).toList();
    assertThat(rows.stream().map(row -> row[0]).sorted().toList())
        .isEqualTo(expected.keySet().stream().sorted().toList());
    for (String[] row : rows) {
      assertThat(Double.parseDouble(row[1]))
          .as(row[0])
          .isCloseTo(expected.get(row[0]), within(1e-12));
    }
  }

  private static List<String> lines(Path parts) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(parts)) {
      for (Path file : files.sorted().toList()) {
        if (file.getFileName().toString().startsWith("part-")) {
          lines.addAll(Files.readAllLines(file));
        }
      }
    }
    return lines;
  }
}
