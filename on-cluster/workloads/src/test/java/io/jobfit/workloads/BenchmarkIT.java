package io.jobfit.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchmarkIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"custom", "fixed", "apriori"})
  void aBenchmarkRunsToItsEndAndLeavesNothingBehind(String name) throws Exception {
    assertThat(
            drive(
                "-Djobfit.node.type=a",
                "-Dworkload.data.scale=0.005",
                "-Dworkload.data.files=2",
                "benchmark",
                name,
                folder.resolve("scratch").toString()))
        .isZero();
    assertThat(folder.resolve("scratch")).doesNotExist();
  }

  @Test
  void aFolderThatExistsIsRefusedAndKept() throws Exception {
    Path data = Files.writeString(folder.resolve("precious"), "data");
    assertThat(drive("-Djobfit.node.type=a", "benchmark", "custom", folder.toString()))
        .isEqualTo(2);
    assertThat(data).hasContent("data");
  }

  private int drive(String... arguments) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.setInt("mapreduce.job.reduces", 2);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    return ToolRunner.run(conf, new Driver(), arguments);
  }
}
