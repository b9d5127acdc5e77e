package io.jobfit.testbed.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.contract.Hashes;
import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;

/** Runs the sample's jobs, and measures each run. */
record TrialRunner(LocalCluster cluster, Path out, String objective) {
  /**
   * A real run.
   *
   * @param gbSeconds with the application master's, as jobfit predicts it
   * @param digest of the output's lines, in whichever order and files they lie
   */
  record Measured(double seconds, double gbSeconds, long records, long digest) {}

  /** Keeps the history under the job's title and this label. */
  Measured run(SampleRun run, String label) throws IOException, InterruptedException {
    run.execute(cluster, true);
    long records = 0;
    long digest = 0;
    for (FileStatus file : cluster.fileSystem().globStatus(run.output().suffix("/part-*"))) {
      try (BufferedReader lines =
          new BufferedReader(
              new InputStreamReader(cluster.fileSystem().open(file.getPath()), UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          records++;
          digest += Long.parseLong(Hashes.of(line), 16);
        }
      }
    }
    cluster.fileSystem().delete(run.output(), true);
    Path history = cluster.saveNewHistory(folder(run, label)).get(0);
    JsonNode seen =
        JobfitProgram.ask(Map.of(), "inspect", List.of(history.toString())).at("/runs/0");
    double millis = seen.path("finish_ms").asDouble() - seen.path("launch_ms").asDouble();
    double mbMillis =
        seen.at("/counters/MB_MILLIS_MAPS").asDouble()
            + seen.at("/counters/MB_MILLIS_REDUCES").asDouble()
            + millis * NodeSize.APPLICATION_MASTER_MB;
    return new Measured(millis / 1000, mbMillis / 1024 / 1000, records, digest);
  }

  /** What jobfit advises from the runs that have this label. */
  JsonNode tune(SampleRun run, String label, String optimizer)
      throws IOException, InterruptedException {
    return JobfitProgram.ask(
        Map.of(),
        "tune",
        List.of(
            "--job=" + run.job().title(),
            "--optimizer=" + optimizer,
            "--policy=" + policy(),
            "--from=" + folder(run, label)));
  }

  /** What jobfit advises from a sample of the job, with these other jobs to match it to. */
  JsonNode adviseAsNew(SampleRun run, Path others) throws IOException, InterruptedException {
    // It stands in for Hadoop's own script, which only puts this same command together.
    Path hadoop = Files.createDirectories(out).resolve("hadoop");
    Files.writeString(hadoop, "#!/bin/sh\nexec \"$@\"\n");
    if (!hadoop.toFile().setExecutable(true)) {
      throw new IOException("Cannot make " + hadoop + " executable.");
    }
    ProcessBuilder client = run.client(cluster);
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--from=" + others,
                "--out=" + folder(run, "sample"),
                "--seed=1",
                "--policy=" + policy(),
                "--",
                hadoop.toString()));
    arguments.addAll(client.command());
    JsonNode advice = JobfitProgram.ask(client.environment(), "advise", arguments);
    cluster.saveNewHistory(folder(run, "sample-as-kept"));
    return advice;
  }

  /** One job's fault is its single reducer, which only its owner can say is free to change. */
  private Path policy() throws IOException {
    return Files.writeString(
        out.resolve("policy.yaml"),
        "allow_single_reducer_change: [\"visitor-scores*\"]\nobjective: " + objective + "\n");
  }

  private Path folder(SampleRun run, String label) {
    return out.resolve(run.job().title()).resolve(label);
  }
}
