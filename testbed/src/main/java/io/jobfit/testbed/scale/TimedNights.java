package io.jobfit.testbed.scale;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/**
 * Runs nights on the history and the store in one folder, and prints what each took and what it
 * published.
 */
record TimedNights(Path folder, boolean executors) {
  static final String STORE = "store";
  private static final String SUMMARY = "summary.json";

  /** Those of {@code step_seconds} that do no work on the runs. */
  private static final Set<String> STARTING = Set.of("store", "spark");

  Path history() {
    return folder.resolve("history");
  }

  int runsStored() throws IOException {
    return Files.exists(folder.resolve(SUMMARY)) ? summary().path("runs_stored").asInt() : 0;
  }

  void night() throws IOException, InterruptedException {
    int stored = runsStored();
    Map<String, Long> before = publishedBytes();
    ProcessBuilder nightly =
        new ProcessBuilder(
                JobfitProgram.ROOT.resolve("bin/jobfit").toString(),
                "nightly",
                "--history=" + history(),
                "--store=" + STORE,
                "--strict",
                "--summary=" + SUMMARY)
            .directory(folder.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    nightly.environment().put("JOBFIT_HEAP", "4g");
    ExecutorShares shares = new ExecutorShares(folder.resolve("events-" + stored));
    if (executors) {
      shares.prepare(nightly.environment());
    }
    long start = System.nanoTime();
    if (nightly.start().waitFor() != 0) {
      throw new IOException("The night failed. See " + folder.resolve(SUMMARY));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    JsonNode summary = summary();
    JsonNode steps = summary.get("step_seconds");
    double work =
        Lists.newArrayList(steps.fieldNames()).stream()
            .filter(step -> !STARTING.contains(step))
            .mapToDouble(step -> steps.get(step).asDouble())
            .sum();
    System.out.printf(
        "%d runs stored, %d new, %s families: %.0f s, of which %.0f s starting and stopping and"
            + " %.0f s in steps. %s%n",
        stored,
        runsStored() - stored,
        summary.get("families"),
        seconds,
        seconds - work,
        work,
        steps);
    publishedBytes()
        .forEach(
            (kind, bytes) ->
                System.out.printf(
                    "  published %.1f MB of %s%n",
                    (bytes - before.getOrDefault(kind, 0L)) / 1e6, kind));
    if (executors) {
      shares.print();
    }
  }

  private JsonNode summary() throws IOException {
    return new ObjectMapper().readTree(folder.resolve(SUMMARY).toFile());
  }

  private Map<String, Long> publishedBytes() throws IOException {
    Path out = folder.resolve(STORE).resolve("published");
    Map<String, Long> bytes = new TreeMap<>();
    if (Files.exists(out)) {
      for (File file : FileUtils.listFiles(out.toFile(), null, true)) {
        bytes.merge(kind(out.relativize(file.toPath())), file.length(), Long::sum);
      }
    }
    return bytes;
  }

  private static String kind(Path published) {
    if (published.toString().startsWith("parts-")) {
      return "shared parts";
    }
    return published.getNameCount() > 2 ? published.getName(1) + "/" : "single files";
  }
}
