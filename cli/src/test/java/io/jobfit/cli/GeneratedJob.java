package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Writes one generated job's history and configuration as Hadoop 3 does. Unless a test says
 * otherwise, 12 maps and then 4 reducers take 20 s each on 4 nodes, 44.2 s in all, and use 600 MB
 * of containers of 4096.
 */
final class GeneratedJob {
  static final long MB = 1 << 20;
  static final long DAY_MS = 86_400_000;
  static final long FIRST_DAY_MS = 1_750_000_000_000L;
  private static final ObjectMapper JSON = new ObjectMapper();

  int number = 1;
  double day = 1;
  String name = "rollup";
  String hiveQuery = "";
  int maps = 12;

  /** How many maps run at once, if not all. */
  int mapSlots = Integer.MAX_VALUE;

  int reduces = 4;
  long usedMb = 600;
  IntToDoubleFunction mapSeconds = map -> 20;
  IntToLongFunction mapBytes = map -> 128 * MB;
  IntToLongFunction mapRecords = map -> 1_000_000;
  long mapOutputBytes = 24 * MB;
  double reduceSeconds = 20;
  double shuffleSeconds = 3;
  double gcSeconds = 0.2;
  double mergeSeconds = 0.5;
  int timesSpilled = 1;

  /** Of the maps' containers and the reducers', or 0 for what the job asks for. */
  long grantedMb;

  long reduceGrantedMb;

  /** How far ahead the clock of the second reducer's node is. */
  long clockSkewMs;

  /** The second half of the maps runs so much later, under a second application master. */
  long restartMs;

  /** The first attempts of so many maps end with these diagnostics. */
  int troubledMaps;

  String diagnostics = "";
  boolean killed;
  boolean retried = true;
  boolean hasConf = true;
  final Map<String, Long> counters = new TreeMap<>();
  private final Map<String, List<String>> conf = new TreeMap<>();
  private final List<Object> events = new ArrayList<>();

  GeneratedJob() {
    set("mapreduce.job.heap.memory-mb.ratio", 0.8, "mapred-default.xml");
    site("yarn.nodemanager.resource.memory-mb", 24576)
        .site("yarn.nodemanager.resource.cpu-vcores", 8);
    site("yarn.scheduler.minimum-allocation-mb", 512)
        .site("yarn.nodemanager.vmem-check-enabled", false);
    site("mapreduce.map.memory.mb", 4096).site("mapreduce.map.java.opts", "-Xmx3276m");
    site("mapreduce.reduce.memory.mb", 4096).site("mapreduce.reduce.java.opts", "-Xmx3276m");
    site("mapreduce.job.reduce.slowstart.completedmaps", 1);
    inCode("mapred.mapper.new-api", true).inCode("mapred.reducer.new-api", true);
    inCode("mapreduce.input.fileinputformat.numinputfiles", 1)
        .inCode("mapreduce.job.map.class", "org.example.Rollup");
  }

  static GeneratedJob onDay(int day) {
    GeneratedJob job = new GeneratedJob();
    job.number = day;
    job.day = day;
    return job;
  }

  GeneratedJob with(Consumer<GeneratedJob> change) {
    change.accept(this);
    return this;
  }

  GeneratedJob set(String key, Object value, String source) {
    conf.put(key, List.of(value.toString(), source));
    return this;
  }

  GeneratedJob site(String key, Object value) {
    return set(key, value, "mapred-site.xml");
  }

  GeneratedJob own(String key, Object value) {
    return set(key, value, "from command line");
  }

  GeneratedJob inCode(String key, Object value) {
    return set(key, value, "programmatically");
  }

  GeneratedJob unset(String key) {
    conf.remove(key);
    return this;
  }

  /** The only stage of this query, with splits of 256,000,000 bytes. */
  GeneratedJob hive(String query) {
    hiveQuery = query;
    name = query.substring(0, Math.min(40, query.length())) + "...end(Stage-1)";
    mapBytes = map -> 256_000_000;
    return inCode("mapred.mapper.new-api", false)
        .inCode("mapred.input.format.class", "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat")
        .inCode("mapreduce.input.fileinputformat.split.maxsize", 256_000_000)
        .inCode("hive.auto.convert.join", false)
        .inCode("hive.map.aggr", false);
  }

  /** An import that counts no bytes of input. */
  GeneratedJob sqoop(String table) {
    name = "QueryResult.jar";
    maps = 4;
    reduces = 0;
    mapBytes = map -> 0;
    return inCode("mapreduce.job.map.class", "org.apache.sqoop.mapreduce.TextImportMapper")
        .inCode(
            "mapreduce.job.inputformat.class",
            "org.apache.sqoop.mapreduce.db.DataDrivenDBInputFormat")
        .inCode(
            "mapreduce.jdbc.input.query",
            "select * from " + table + " where id > " + number + " and $CONDITIONS");
  }

  Map<String, String> settings() {
    Map<String, String> values = new TreeMap<>();
    conf.forEach((key, entry) -> values.put(key, entry.get(0)));
    return values;
  }

  String id() {
    return "job_1750000000000_%04d".formatted(number);
  }

  /** Returns the folder. */
  Path writeTo(Path folder) throws IOException {
    events.clear();
    long launch = FIRST_DAY_MS + Math.round(day * DAY_MS);
    event("AM_STARTED", Map.of("startTime", launch - 2000));
    if (restartMs > 0) {
      event("AM_STARTED", Map.of("startTime", launch - 2000 + restartMs));
    }
    event(
        "JOB_SUBMITTED",
        Map.of(
            "jobid",
            id(),
            "jobName",
            name,
            "userName",
            "ada",
            "jobQueueName",
            "etl",
            "submitTime",
            launch - 4000,
            "workflowId",
            hiveQuery.isEmpty() ? "" : "hive_" + number,
            "workflowName",
            hiveQuery,
            "workflowNodeName",
            hiveQuery.isEmpty() ? "" : "Stage-1"));
    event(
        "JOB_INITED",
        Map.of(
            "jobid",
            id(),
            "launchTime",
            launch,
            "totalMaps",
            maps,
            "totalReduces",
            reduces,
            "uberized",
            false));
    Map<String, Long> totals = new TreeMap<>();
    long end = reduces(maps(launch + 2000, totals), totals) + 200;
    event(
        "JOB_FINISHED",
        Map.of(
            "jobid",
            id(),
            "finishTime",
            end,
            "totalCounters",
            Map.of(
                "groups",
                List.of(
                    group("org.apache.hadoop.mapreduce.JobCounter", totals),
                    group("own", counters)))));
    StringBuilder history =
        new StringBuilder("Avro-Json\n{\"type\":\"record\",\"name\":\"Event\",\"fields\":[]}\n");
    for (Object event : events) {
      history.append(JSON.writeValueAsString(event)).append('\n');
    }
    String escaped = URLEncoder.encode(name, UTF_8).replace("-", "%2D");
    Files.createDirectories(folder);
    Files.writeString(
        folder.resolve(
            "%s-%d-ada-%s-%d-%d-%d-SUCCEEDED-etl-%d.jhist"
                .formatted(
                    id(),
                    launch - 4000,
                    escaped.substring(0, Math.min(50, escaped.length())),
                    end,
                    maps,
                    reduces,
                    launch)),
        history);
    if (hasConf) {
      writeConf(folder.resolve(id() + "_conf.xml"));
    }
    return folder;
  }

  private long maps(long start, Map<String, Long> totals) {
    long end = start;
    for (int map = 0; map < maps; map++) {
      long from =
          start
              + (2 * map >= maps ? restartMs : 0)
              + Math.round(1000 * mapSeconds.applyAsDouble(0)) * (map / mapSlots);
      int attempt = 0;
      if (map < troubledMaps) {
        String status = killed ? "KILLED" : "FAILED";
        attempt(
            "MAP",
            map,
            attempt++,
            from,
            from + 5000,
            status,
            new HashMap<>(Map.of("error", diagnostics)),
            totals);
        from += 6000;
      }
      long finish = from + Math.round(1000 * mapSeconds.applyAsDouble(map));
      if (attempt == 0 || retried) {
        Map<String, Long> counts = counts(finish - from);
        counts.put("BYTES_READ", mapBytes.applyAsLong(map));
        counts.put("MAP_INPUT_RECORDS", mapRecords.applyAsLong(map));
        counts.put("MAP_OUTPUT_RECORDS", mapRecords.applyAsLong(map));
        if (reduces > 0) {
          counts.put("MAP_OUTPUT_BYTES", mapOutputBytes);
          counts.put(
              "MAP_OUTPUT_MATERIALIZED_BYTES", mapOutputBytes + 2 * mapRecords.applyAsLong(map));
          counts.put("SPILLED_RECORDS", timesSpilled * mapRecords.applyAsLong(map));
        }
        attempt(
            "MAP",
            map,
            attempt,
            from,
            finish,
            "FINISHED",
            new HashMap<>(
                Map.of(
                    "mapFinishTime",
                    finish - Math.round(1000 * mergeSeconds),
                    "counters",
                    taskCounters(counts))),
            totals);
        end = Math.max(end, finish);
      }
    }
    return end;
  }

  private long reduces(long mapsEnd, Map<String, Long> totals) {
    long from = mapsEnd + 2000;
    long finish = from + Math.round(1000 * reduceSeconds);
    long records = IntStream.range(0, maps).mapToLong(mapRecords).sum() / Math.max(1, reduces);
    for (int reducer = 0; reducer < reduces; reducer++) {
      Map<String, Long> counts = counts(finish - from);
      counts.put("REDUCE_SHUFFLE_BYTES", mapOutputBytes * maps / reduces + 2 * records);
      counts.put("REDUCE_INPUT_RECORDS", records);
      counts.put("REDUCE_INPUT_GROUPS", records / 10);
      long shuffled = from + Math.round(1000 * shuffleSeconds) + (reducer == 1 ? clockSkewMs : 0);
      attempt(
          "REDUCE",
          reducer,
          0,
          from,
          finish,
          "FINISHED",
          new HashMap<>(
              Map.of(
                  "shuffleFinishTime",
                  shuffled,
                  "sortFinishTime",
                  shuffled + 500,
                  "counters",
                  taskCounters(counts))),
          totals);
    }
    return reduces > 0 ? finish : mapsEnd;
  }

  private Map<String, Long> counts(long millis) {
    return new TreeMap<>(
        Map.of(
            "CPU_MILLISECONDS",
            millis / 2,
            "GC_TIME_MILLIS",
            Math.round(1000 * gcSeconds),
            "PHYSICAL_MEMORY_BYTES",
            usedMb * MB,
            "COMMITTED_HEAP_BYTES",
            usedMb * MB * 3 / 4));
  }

  private void attempt(
      String type,
      int task,
      int attempt,
      long start,
      long finish,
      String ending,
      Map<String, Object> fields,
      Map<String, Long> totals) {
    String id =
        "%s_%s_%06d_%d"
            .formatted(
                id().replace("job", "attempt"), type.equals("MAP") ? "m" : "r", task, attempt);
    event(type + "_ATTEMPT_STARTED", Map.of("attemptId", id, "taskType", type, "startTime", start));
    fields.putAll(
        Map.of(
            "attemptId",
            id,
            "taskType",
            type,
            "finishTime",
            finish,
            "hostname",
            "node" + task % 4));
    event(type + "_ATTEMPT_" + ending, fields);
    String key = "mapreduce." + type.toLowerCase(Locale.ROOT) + ".memory.mb";
    long granted = type.equals("MAP") ? grantedMb : reduceGrantedMb;
    long mb = granted > 0 ? granted : Long.parseLong(settings().getOrDefault(key, "1024"));
    totals.merge("MILLIS_" + type + "S", finish - start, Long::sum);
    totals.merge("MB_MILLIS_" + type + "S", (finish - start) * mb, Long::sum);
  }

  private static Object taskCounters(Map<String, Long> counts) {
    return Map.of("groups", List.of(group("org.apache.hadoop.mapreduce.TaskCounter", counts)));
  }

  private static Object group(String group, Map<String, Long> counts) {
    return ordered(
        "name",
        group,
        "counts",
        counts.entrySet().stream()
            .map(count -> ordered("name", count.getKey(), "value", count.getValue()))
            .toList());
  }

  private void event(String type, Map<String, ?> fields) {
    events.add(ordered("type", type, "event", Map.of("Event", fields)));
  }

  private static Map<String, Object> ordered(String first, Object one, String second, Object two) {
    Map<String, Object> both = new LinkedHashMap<>();
    both.put(first, one);
    both.put(second, two);
    return both;
  }

  private void writeConf(Path file) throws IOException {
    Map<String, List<String>> all = new TreeMap<>(conf);
    all.putIfAbsent(
        "mapreduce.job.reduces", List.of(Integer.toString(reduces), "from command line"));
    StringBuilder xml = new StringBuilder("<configuration>\n");
    all.forEach(
        (key, entry) ->
            xml.append(
                "<property><name>%s</name><value>%s</value><source>%s</source></property>\n"
                    .formatted(key, StringEscapeUtils.escapeXml10(entry.get(0)), entry.get(1))));
    Files.writeString(file, xml + "</configuration>\n");
  }

  /** Writes the job into the folder, and asks about it and whatever else is there. */
  JsonNode ask(String question, Path folder, Object... more) throws IOException {
    Stream<Object> args =
        Stream.of(question, "--from", writeTo(folder), "--job", id(), "--format", "json");
    return Invocation.of(Stream.concat(args, Stream.of(more)).toArray()).json();
  }

  /** The changes in an answer of {@code tune}. */
  static Map<String, String> advised(JsonNode answer) {
    Map<String, String> settings = new TreeMap<>();
    answer
        .get("settings")
        .fields()
        .forEachRemaining(field -> settings.put(field.getKey(), field.getValue().asText()));
    return settings;
  }
}
