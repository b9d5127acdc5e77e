package io.jobfit.testbed.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LocalClusterIT {
  @Test
  @Timeout(300)
  void jobRunsOnYarnAndLeavesHistoryWithMeasuredResources(@TempDir Path folder) throws Exception {
    List<Path> histories;
    try (LocalCluster cluster = LocalCluster.start(NodeSize.TWO_CORES)) {
      try (var out = cluster.fileSystem().create(hadoopPath("/in/text"))) {
        out.write("to be or not to be\n".getBytes(UTF_8));
      }

      Process client =
          cluster
              .client("ada", List.of(), WordCount.class.getName(), List.of("/in", "/out"))
              .redirectErrorStream(true)
              .start();
      String log = new String(client.getInputStream().readAllBytes(), UTF_8);

      assertThat(client.waitFor()).as(log).isZero();
      try (var in = cluster.fileSystem().open(hadoopPath("/out/part-r-00000"))) {
        assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("be\t2\nnot\t1\nor\t1\nto\t2\n");
      }
      histories = cluster.saveNewHistory(folder);
      assertThat(cluster.saveNewHistory(folder)).isEmpty();
    }

    assertThat(histories).hasSize(1);
    Path history = histories.get(0);
    FileSystem local = FileSystem.getLocal(new Configuration());
    JobInfo job = new JobHistoryParser(local, hadoopPath(history.toString())).parse();
    Counters counters = job.getTotalCounters();
    assertThat(job.getUsername()).isEqualTo("ada");
    assertThat(counters.findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue()).isEqualTo(6);
    assertThat(counters.findCounter(TaskCounter.CPU_MILLISECONDS).getValue()).isPositive();
    assertThat(counters.findCounter(TaskCounter.PHYSICAL_MEMORY_BYTES).getValue()).isPositive();

    Configuration saved = new Configuration(false);
    saved.addResource(hadoopPath(history.resolveSibling(job.getJobId() + "_conf.xml").toString()));
    assertThat(saved.get("yarn.nodemanager.resource.memory-mb")).isEqualTo("1408");
    assertThat(saved.getPropertySources("yarn.nodemanager.resource.memory-mb"))
        .contains("yarn-site.xml");
  }

  private static org.apache.hadoop.fs.Path hadoopPath(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }
}
