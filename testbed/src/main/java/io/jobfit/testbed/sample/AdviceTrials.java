package io.jobfit.testbed.sample;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.testbed.cluster.LocalCluster;
import io.jobfit.testbed.cluster.NodeSize;
import io.jobfit.testbed.sample.TrialRunner.Measured;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs badly set jobs as they are and as they are advised, and prints predicted beside measured.
 */
public final class AdviceTrials {
  private static final String AS_SET = "as-set";
  private static final String ROW = "%-16s %-10s %11s %18s %14s %13s  %s%n";

  /** These are also advised as if they had never run. */
  private static final Set<SampleJob> AS_NEW =
      EnumSet.of(SampleJob.SESSIONIZE, SampleJob.ERROR_SCAN);

  private final Path out;
  private final int repeats;
  private final String objective;
  private final PrintStream report;

  public AdviceTrials(Path out, int repeats, String objective, PrintStream report) {
    this.objective = objective;
    this.out = out;
    this.repeats = repeats;
    this.report = report;
  }

  /** Returns whether every run of a job wrote the same records. */
  public boolean run(Pattern only) throws IOException, InterruptedException {
    Path corpus = Files.createDirectories(out.resolve("corpus"));
    String archive = JobfitProgram.ROOT.resolve("test-resources/corpus.tar.xz").toString();
    if (new ProcessBuilder("tar", "-xJf", archive, "-C", corpus.toString())
            .inheritIO()
            .start()
            .waitFor()
        != 0) {
      throw new IOException("Cannot unpack " + archive + ".");
    }
    report.printf(
        ROW,
        "job",
        "advice",
        "predicted s",
        "measured s",
        "predicted GB-s",
        "measured GB-s",
        "settings");
    boolean same = true;
    try (LocalCluster cluster = LocalCluster.start(NodeSize.TWO_CORES)) {
      for (SampleRun run : SamplePlan.badlySet()) {
        if (only.matcher(run.job().title()).find()) {
          same &= trial(run, new TrialRunner(cluster, out, objective), corpus);
        }
      }
    }
    return same;
  }

  /** The advised runs take turns, so that a slow minute falls on all alike. */
  private boolean trial(SampleRun run, TrialRunner runner, Path corpus)
      throws IOException, InterruptedException {
    Map<String, List<Measured>> measured = new LinkedHashMap<>();
    for (int i = 0; i < repeats; i++) {
      measured.computeIfAbsent(AS_SET, unused -> new ArrayList<>()).add(runner.run(run, AS_SET));
    }
    Map<String, JsonNode> advice = new LinkedHashMap<>();
    for (String optimizer : List.of("search", "rules")) {
      advice.put(optimizer, runner.tune(run, AS_SET, optimizer));
    }
    if (AS_NEW.contains(run.job())) {
      advice.put("first-run", runner.adviseAsNew(run, corpus));
    }
    for (int i = 0; i < repeats; i++) {
      for (Map.Entry<String, JsonNode> one : advice.entrySet()) {
        SampleRun advised = run;
        for (var settings = one.getValue().path("settings").fields(); settings.hasNext(); ) {
          var setting = settings.next();
          advised = advised.with(setting.getKey(), setting.getValue().asText());
        }
        if (!advised.equals(run)) {
          measured
              .computeIfAbsent(one.getKey(), unused -> new ArrayList<>())
              .add(runner.run(advised, one.getKey()));
        }
      }
    }
    print(run, measured, advice);
    long outputs =
        measured.values().stream()
            .flatMap(List::stream)
            .mapToLong(Measured::digest)
            .distinct()
            .count();
    long records = measured.values().iterator().next().get(0).records();
    report.printf(
        "%s: %s%n",
        run.job().title(),
        outputs == 1 ? "every run wrote the same " + records + " records" : "THE OUTPUTS DIFFER");
    return outputs == 1 && records > 0;
  }

  private void print(
      SampleRun run, Map<String, List<Measured>> measured, Map<String, JsonNode> advice) {
    List<Measured> asSet = measured.getOrDefault(AS_SET, List.of());
    row(run, AS_SET, null, asSet);
    advice.forEach((name, answer) -> row(run, name, answer, measured.getOrDefault(name, asSet)));
  }

  private void row(SampleRun run, String name, @Nullable JsonNode advice, List<Measured> runs) {
    report.printf(
        ROW,
        run.job().title(),
        name,
        advice == null ? "" : rounded(advice.path("seconds_after").asDouble()),
        runs.stream().map(one -> rounded(one.seconds())).collect(Collectors.joining(", ")),
        advice == null ? "" : rounded(advice.path("gb_seconds_after").asDouble()),
        rounded(runs.stream().mapToDouble(Measured::gbSeconds).average().orElseThrow()),
        advice == null ? "" : advice.path("settings"));
  }

  private static String rounded(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
