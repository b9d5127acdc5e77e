package io.jobfit.testbed.scale;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.testbed.sample.JobfitProgram;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Has a night use two executor processes, and tells from its event log how they shared each step.
 */
record ExecutorShares(Path events) {
  void prepare(Map<String, String> environment) throws IOException {
    if (!environment.containsKey("SPARK_HOME")) {
      throw new IOException("Point SPARK_HOME at Spark 3.5, built for Scala 2.12.");
    }
    environment.put("SPARK_SCALA_VERSION", "2.12");
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    environment.put(
        "JOBFIT_JAVA_OPTS",
        String.join(
            " ",
            "-Dspark.master=local-cluster[2,1,2048]",
            "-Dspark.executor.memory=2g",
            "-Dspark.executor.extraClassPath="
                + Files.readString(JobfitProgram.ROOT.resolve("cli/target/launcher/classpath")),
            "-Dspark.scheduler.minRegisteredResourcesRatio=1",
            "-Dspark.cores.max=2",
            "-Dspark.eventLog.enabled=true",
            "-Dspark.eventLog.dir=" + Files.createDirectory(events)));
  }

  void print() throws IOException {
    Map<Integer, String> stepOfStage = new HashMap<>();
    Map<String, Map<String, LongSummaryStatistics>> taskMs = new LinkedHashMap<>();
    ObjectMapper json = new ObjectMapper();
    try (Stream<Path> logs = Files.list(events);
        BufferedReader lines = Files.newBufferedReader(logs.findFirst().orElseThrow())) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode event = json.readTree(line);
        String type = event.path("Event").asText();
        if (type.equals("SparkListenerStageSubmitted")) {
          stepOfStage.put(
              event.at("/Stage Info/Stage ID").asInt(),
              event.at("/Properties/spark.job.description").asText("Starting"));
        } else if (type.equals("SparkListenerTaskEnd")) {
          JsonNode task = event.path("Task Info");
          taskMs
              .computeIfAbsent(
                  stepOfStage.getOrDefault(event.path("Stage ID").asInt(), ""),
                  step -> new TreeMap<>())
              .computeIfAbsent(
                  task.path("Executor ID").asText(), executor -> new LongSummaryStatistics())
              .accept(task.path("Finish Time").asLong() - task.path("Launch Time").asLong());
        }
      }
    }
    taskMs.forEach(
        (step, executors) ->
            System.out.printf(
                "  %s: %s%n",
                step,
                executors.values().stream()
                    .map(
                        tasks ->
                            "%.1f s in %d tasks, the longest %.1f s"
                                .formatted(
                                    tasks.getSum() / 1e3, tasks.getCount(), tasks.getMax() / 1e3))
                    .collect(Collectors.joining("; "))));
  }
}
