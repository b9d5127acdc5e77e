package io.jobfit.testbed.scale;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/**
 * Runs nights on the history and the store in one folder, and prints what each took and what it
 * published.
 */
record TimedNights(Path folder, boolean executors) {
  static final String STORE = "store";
  private static final String SUMMARY = "summary.json";

  Path history() {
    return folder.resolve("history");
  }

  int runsStored() throws IOException {
    return Files.exists(folder.resolve(SUMMARY)) ? summary().path("runs_stored").asInt() : 0;
  }

  private ExecutorShares shares(int stored) {
    return new ExecutorShares(folder.resolve("events-" + stored));
  }

  /** Runs a night. */
  double seconds() throws IOException, InterruptedException {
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
    if (executors) {
      shares(runsStored()).prepare(nightly.environment());
    }
    long start = System.nanoTime();
    if (nightly.start().waitFor() != 0) {
      throw new IOException("The night failed. See " + folder.resolve(SUMMARY));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  void night(double startUpSeconds) throws IOException, InterruptedException {
    int stored = runsStored();
    Map<String, Long> before = publishedBytes();
    double seconds = seconds();
    JsonNode summary = summary();
    System.out.printf(
        "%d runs stored, %d new, %s families, %s searched: %.0f s, or %.0f s beyond starting up."
            + " %s%n",
        stored,
        runsStored() - stored,
        summary.get("families"),
        summary.get("subjects_searched"),
        seconds,
        seconds - startUpSeconds,
        summary.get("step_seconds"));
    publishedBytes()
        .forEach(
            (kind, bytes) ->
                System.out.printf(
                    "  published %.1f MB of %s%n",
                    (bytes - before.getOrDefault(kind, 0L)) / 1e6, kind));
    if (executors) {
      shares(stored).print();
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
