package io.jobfit.testbed.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.testbed.sample.JobfitProgram;
import io.jobfit.workloads.data.DataSet;
import io.jobfit.workloads.jobs.CorpusWorkloads;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser.JobInfo;

/**
 * The Elastisizer's use case 2, with real runs: a badly set job runs on little data on one node
 * type, is tuned from that run for three times the data on another, and runs there both ways.
 */
public final class MoveTrial {
  private static final List<String> JOBS = List.of("cooccurrence-pairs", "word-count");
  private static final Map<String, String> BAD =
      Map.of("mapreduce.task.io.sort.mb", "1", "mapreduce.task.io.sort.factor", "3");
  private static final int GROWTH = 3;

  private static final ImitatedType PRODUCTION = ImitatedType.STANDARD;

  private final ImitatedType development;
  private final Path recorded;
  private final Path out;

  /**
   * Prepares one.
   *
   * @param recorded what {@link NodeRecorder} wrote, of which the Custom benchmark is used
   */
  public MoveTrial(ImitatedType development, Path recorded, Path out) {
    this.development = development;
    this.recorded = recorded;
    this.out = out;
  }

  public void run(double scale, Path cache, PrintStream report)
      throws IOException, InterruptedException {
    Map<String, String> ids = new LinkedHashMap<>();
    try (ImitatedNode node = new ImitatedNode(development, cache)) {
      for (String job : JOBS) {
        ids.put(
            job,
            run(node, job, new DataSet(1, 2, scale, 1), "development", BAD).getJobId().toString());
      }
    }
    Map<String, List<JsonNode>> answers = new LinkedHashMap<>();
    for (Map.Entry<String, String> job : ids.entrySet()) {
      answers.put(job.getKey(), List.of(ask(job.getValue(), "keep"), ask(job.getValue(), "\"*\"")));
    }
    try (ImitatedNode node = new ImitatedNode(PRODUCTION, cache)) {
      for (Map.Entry<String, List<JsonNode>> job : answers.entrySet()) {
        compare(node, new DataSet(2, 2, GROWTH * scale, 1), job.getKey(), job.getValue(), report);
      }
    }
  }

  private void compare(
      ImitatedNode node, DataSet data, String job, List<JsonNode> answers, PrintStream report)
      throws IOException, InterruptedException {
    Set<Long> records = new HashSet<>();
    for (int i = 0; i < answers.size(); i++) {
      JsonNode best = answers.get(i);
      Map<String, String> settings = new TreeMap<>(BAD);
      best.at("/jobs/0/settings")
          .fields()
          .forEachRemaining(key -> settings.put(key.getKey(), key.getValue().asText()));
      JobInfo run = run(node, job, data, "production-" + i, settings);
      records.add(run.getTotalCounters().findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue());
      report.printf(
          Locale.ROOT,
          "%s: predicted %.1f s (%.1f to %.1f) from %s, took %.1f s, with %s%n",
          job,
          best.get("seconds").asDouble(),
          best.get("seconds_low").asDouble(),
          best.get("seconds_high").asDouble(),
          best.get("evidence").asText(),
          (run.getFinishTime() - run.getLaunchTime()) / 1000.0,
          settings);
    }
    if (records.size() > 1) {
      throw new IOException(
          "The advice changed how many records %s writes: %s.".formatted(job, records));
    }
  }

  private JsonNode ask(String jobId, String settings) throws IOException, InterruptedException {
    Path query =
        Files.writeString(
            out.resolve("query.yaml"),
            "workload: {job: %s, input_scale: %d}\nnodes: 1\nnode_types: %s\nsettings: %s\nminimize: time\n"
                .formatted(jobId, GROWTH, PRODUCTION.label(), settings));
    return JobfitProgram.ask(
            Map.of(),
            "size",
            List.of(
                query.toString(),
                "--catalogue=" + JobfitProgram.ROOT.resolve("test-resources/node-types.csv"),
                "--from=" + out.resolve("development"),
                "--from=" + recorded.resolve(development.label()).resolve("custom"),
                "--from=" + recorded.resolve(PRODUCTION.label()).resolve("custom")))
        .get("best");
  }

  private JobInfo run(
      ImitatedNode node, String job, DataSet data, String place, Map<String, String> settings)
      throws IOException, InterruptedException {
    String input = node.input(CorpusWorkloads.named(job), data, "input");
    Path history =
        node.run(
                settings,
                List.of("run", job, input, "/warehouse/" + place + "/" + job),
                out.resolve(place))
            .get(0);
    return new JobHistoryParser(
            FileSystem.getLocal(new Configuration()).getRaw(),
            new org.apache.hadoop.fs.Path(history.toString()))
        .parse();
  }
}
