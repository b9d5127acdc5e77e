package io.jobfit.tez;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jobfit.tez.run.TezRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A generated text history. Each DAG is a scan and a reducer, run one task at a time in one
 * container.
 */
final class MadeUpSession {
  static final String FILE = "history.txt.appattempt_1700000000000_0001_000001";
  static final String QUERY =
      "SELECT shop, count(*) FROM sales WHERE day = '2026-01-01' GROUP BY shop";

  private static final String APP = "1700000000000_0001";
  private static final ObjectMapper JSON = new ObjectMapper();

  long heapMb = 300;
  int maps = 4;
  int reducers = 1;
  long shuffleMbEach;

  /** What each reducer writes to a table, of the 100 rows that it gets. */
  int tableRowsEach;

  String reducerManager = "";

  int reducerMs = 10_000;
  String diagnostics = "";
  String queryId = "";
  boolean showsOwnSettings = true;

  private final StringBuilder text = new StringBuilder();
  private long nowMs = 1_700_000_100_000L;
  private int dags;

  /** Its master and its container are there from 0 s. */
  MadeUpSession(Map<String, String> settings) {
    write(
        Map.of(
            "entity",
            "tez_application_" + APP,
            "entitytype",
            "TEZ_APPLICATION",
            "otherinfo",
            Map.of("user", "ada", "config", settings)));
    event("AM_LAUNCHED", "tez_appattempt_" + APP + "_000001", Map.of());
    event("CONTAINER_LAUNCHED", "tez_container_1", Map.of());
  }

  MadeUpSession idle(int seconds) {
    nowMs += seconds * 1000L;
    return this;
  }

  /** It takes 10 s for each map, and 10 s more. The settings are its own. */
  MadeUpSession dag(String query, Map<String, String> own) {
    String dag = APP + "_" + ++dags;
    Map<String, Object> input =
        !showsOwnSettings
            ? Map.of("name", "sales")
            : Map.of("name", "sales", "userPayloadAsText", json(Map.of("config", own)));
    String processor = "org.apache.hadoop.hive.ql.exec.tez.MapTezProcessor";
    event(
        "DAG_SUBMITTED",
        "dag_" + dag,
        Map.of(
            "dagPlan",
            Map.of(
                "dagName",
                    query.substring(0, 10)
                        + "..."
                        + query.substring(query.length() - 20)
                        + " (Stage-1)",
                "dagInfo", json(Map.of("description", query)),
                "dagContext", Map.of("callerId", queryId),
                "vertices",
                    List.of(
                        Map.of(
                            "vertexName",
                            "Map 1",
                            "processorClass",
                            processor,
                            "additionalInputs",
                            List.of(input)),
                        Map.of(
                            "vertexName", "Reducer 2", "vertexManagerPluginClass", reducerManager)),
                "edges",
                    List.of(
                        Map.of(
                            "inputVertexName",
                            "Map 1",
                            "outputVertexName",
                            "Reducer 2",
                            "dataMovementType",
                            "SCATTER_GATHER",
                            "edgeSourceClass",
                            "output.OrderedPartitionedKVOutput")))));
    event("DAG_STARTED", "dag_" + dag, Map.of());
    vertex(dag + "_00", "Map 1", maps);
    vertex(dag + "_01", "Reducer 2", reducers);
    event("DAG_FINISHED", "dag_" + dag, ending());
    return this;
  }

  MadeUpSession dag() {
    return dag(QUERY, Map.of());
  }

  private Map<String, Object> ending() {
    return Map.of(
        "status", diagnostics.isEmpty() ? "SUCCEEDED" : "FAILED", "diagnostics", diagnostics);
  }

  private void vertex(String id, String name, int tasks) {
    boolean reduces = name.startsWith("Reducer");
    event("VERTEX_INITIALIZED", "vertex_" + id, Map.of("vertexName", name, "numTasks", tasks));
    event("VERTEX_STARTED", "vertex_" + id, Map.of());
    for (int task = 0; task < tasks; task++) {
      String attempt = "attempt_" + id + "_" + task + "_0";
      event(
          "TASK_ATTEMPT_STARTED",
          attempt,
          Map.of("containerId", "container_1", "nodeId", "node1:8041"));
      nowMs += reduces ? reducerMs : 10_000;
      Map<String, Object> info = new HashMap<>(ending());
      info.put(
          "counters",
          Map.of(
              "counterGroups",
              List.of(
                  counter("TaskCounter", "COMMITTED_HEAP_BYTES", heapMb << 20),
                  counter("TaskCounter", "SHUFFLE_BYTES", reduces ? shuffleMbEach << 20 : 0),
                  counter("TaskCounter", "REDUCE_INPUT_RECORDS", reduces ? 100 : 0),
                  counter("FileSystemCounter", "HDFS_BYTES_READ", reduces ? 0 : 200 << 20))));
      event("TASK_ATTEMPT_FINISHED", attempt, info);
    }
    event(
        "VERTEX_FINISHED",
        "vertex_" + id,
        Map.of(
            "status",
            "SUCCEEDED",
            "numSucceededTasks",
            diagnostics.isEmpty() ? tasks : 0,
            "counters",
            Map.of(
                "counterGroups",
                List.of(
                    counter(
                        "HIVE",
                        "RECORDS_OUT_1_default.days",
                        reduces ? (long) tasks * tableRowsEach : 0)))));
  }

  private static Map<String, Object> counter(String group, String name, long value) {
    return Map.of(
        "counterGroupName",
        group.equals("HIVE") ? group : "org.apache.tez.common.counters." + group,
        "counters",
        List.of(Map.of("counterName", name, "counterValue", value)));
  }

  private void event(String type, String entity, Map<String, Object> info) {
    write(
        Map.of(
            "entity",
            entity,
            "entitytype",
            "TEZ_ID",
            "events",
            List.of(Map.of("ts", nowMs, "eventtype", type)),
            "otherinfo",
            info));
  }

  private void write(Map<String, Object> entity) {
    text.append(json(entity)).append("\u0001\n");
  }

  private static String json(Object value) {
    return JSON.valueToTree(value).toString();
  }

  /** Its container stops now. */
  byte[] end() {
    event("CONTAINER_STOPPED", "tez_container_1", Map.of("exitStatus", 0));
    return text.toString().getBytes(UTF_8);
  }

  List<TezRun> runs() {
    return Histories.runs(Map.of(FILE, end()));
  }
}
