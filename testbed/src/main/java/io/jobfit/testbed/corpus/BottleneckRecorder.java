package io.jobfit.testbed.corpus;

import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.workloads.data.DataFolder;
import io.jobfit.workloads.data.DataSet;
import io.jobfit.workloads.jobs.CorpusWorkloads;
import io.jobfit.workloads.jobs.Stage;
import io.jobfit.workloads.jobs.Workload;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Records a job under one bottleneck, with its map output compressed and not, and with one reducer
 * and with several. It has no combiner, and is not profiled.
 */
public final class BottleneckRecorder {

  private final Bottleneck bottleneck;
  private final Workload workload;
  private final Path folder;

  public BottleneckRecorder(Bottleneck bottleneck, String workload, Path out) {
    this.bottleneck = bottleneck;
    this.workload = CorpusWorkloads.named(workload);
    this.folder = out.resolve(workload).resolve(bottleneck.label());
  }

  /** Writes a folder for each of the four runs. */
  @SuppressWarnings("try") // The disk and the limit only have to last.
  public void record(double scale, Path cache, PrintStream report)
      throws IOException, InterruptedException {
    Map<String, String> site = new TreeMap<>(new CorpusSite(cache).settings(""));
    site.put("io.file.buffer.size", "131072");

    Path disk = Files.createDirectories(cache.resolve("disk"));
    try (Closeable mounted = bottleneck.mount(disk);
        LocalCluster cluster = LocalCluster.start(CorpusSite.NODE, site, disk)) {
      var input = new org.apache.hadoop.fs.Path("/data/" + workload.name());
      workload.generate(new DataFolder(cluster.fileSystem(), input, new DataSet(5, 2, scale, 1)));
      try (Closeable limit = bottleneck.impose(disk, cluster.shufflePort());
          Submitter client = new Submitter(cluster, cache)) {
        for (int reducers : List.of(1, 4)) {
          for (boolean compressed : List.of(false, true)) {
            String variant = (compressed ? "deflate" : "plain") + "-reducers-" + reducers;
            client.start(
                List.of(
                    "-D" + Stage.COMBINER + "=false",
                    "-D" + CorpusPlan.REDUCERS + "=" + reducers,
                    "-Dmapreduce.map.output.compress=" + compressed,
                    "run",
                    workload.name() + "/" + workload.stages().get(0).name(),
                    input.toString(),
                    "/warehouse/" + variant));
            client.awaitRunning(0);
            report.println(cluster.saveNewHistory(folder.resolve(variant)));
          }
        }
      }
    }
  }
}
