package io.jobfit.testbed.corpus;

import io.jobfit.testbed.corpus.CorpusRun.Data;
import io.jobfit.workloads.data.DataSet;
import io.jobfit.workloads.jobs.Benchmark;
import io.jobfit.workloads.jobs.Workload;
import io.jobfit.workloads.jobs.Workloads;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileUtil;

/**
 * Records the three training benchmarks and the paper's workload on one imitated node type, each
 * into a folder that appears whole or not at all.
 */
public final class NodeRecorder {
  private static final String WORKLOAD = "workload";

  private final ImitatedType type;
  private final Path folder;
  private final PrintStream report;

  public NodeRecorder(ImitatedType type, Path out, PrintStream report) {
    this.type = type;
    this.folder = out.resolve(type.label());
    this.report = report;
  }

  public void record(Path cache) throws IOException, InterruptedException {
    Files.writeString(Files.createDirectories(folder).resolve("cluster.yaml"), type.clusterFile());
    try (ImitatedNode node = new ImitatedNode(type, cache)) {
      for (String part : List.of("custom", WORKLOAD, "fixed", "apriori")) {
        if (!Files.exists(folder.resolve(part))) {
          Path partial = folder.resolve(".partial");
          FileUtil.fullyDelete(partial.toFile());
          if (part.equals(WORKLOAD)) {
            workload(node, partial);
          } else {
            benchmark(node, Benchmark.named(part), partial);
          }
          Files.move(partial, folder.resolve(part), StandardCopyOption.ATOMIC_MOVE);
          report.println("Recorded " + folder.resolve(part));
        }
      }
    }
  }

  private static void benchmark(ImitatedNode node, Benchmark benchmark, Path history)
      throws IOException, InterruptedException {
    node.run(
        benchmark == Benchmark.CUSTOM ? Map.of() : Map.of(DataSet.SCALE, "0.5"),
        List.of("benchmark", benchmark.label(), "/tmp/benchmark"),
        history);
  }

  private static void workload(ImitatedNode node, Path history)
      throws IOException, InterruptedException {
    for (Workload workload : Workloads.all()) {
      String name = workload.name();
      String input = node.input(workload, Data.LARGE.shape(), Data.LARGE.day);
      node.run(
          Map.of(CorpusPlan.REDUCERS, "2"),
          List.of("run", name, input, "/warehouse/" + name + "/" + Data.LARGE.day),
          history);
    }
  }
}
