package io.jobfit.testbed.scale;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text history of one Hive query of a made-up family, in a session of its own. It has a few
 * settings, where a real one has thousands.
 */
final class MadeUpDag {
  private static final List<String> VERTICES = List.of("Map 1", "Reducer 2");
  private static final JsonLine APPLICATION =
      new JsonLine(
          """
          {'entity':'tez_application_?','entitytype':'TEZ_APPLICATION','otherinfo':{'user':'?','config':{
          'hive.tez.container.size':'?','tez.runtime.io.sort.mb':'?','tez.grouping.max-size':'?',
          'tez.am.resource.memory.mb':'1024','yarn.nodemanager.resource.memory-mb':'32768',
          'yarn.scheduler.maximum-allocation-mb':'32768'}}}
          """);
  private static final JsonLine MASTER = event("tez_appattempt_?_000001", "AM_LAUNCHED", "");
  private static final JsonLine CONTAINER_START =
      event("tez_container_?", "CONTAINER_LAUNCHED", "");
  private static final JsonLine CONTAINER_END =
      event("tez_container_?", "CONTAINER_STOPPED", "'exitStatus':0");
  private static final JsonLine SUBMITTED =
      event(
          "dag_?_1",
          "DAG_SUBMITTED",
          """
          'dagPlan':{'dagName':'? (Stage-1)','dagInfo':'{\\'description\\':\\'?\\'}','vertices':[{'vertexName':'Map 1',
          'processorClass':'org.apache.hadoop.hive.ql.exec.tez.MapTezProcessor','additionalInputs':[{'name':'source',
          'userPayloadAsText':'{\\'config\\':{}}'}]}?],'edges':[?]}
          """);
  private static final String REDUCER = ",{'vertexName':'Reducer 2'}".replace('\'', '"');
  private static final String EDGE =
      ("{'inputVertexName':'Map 1','outputVertexName':'Reducer"
           + " 2','dataMovementType':'SCATTER_GATHER',"
           + "'edgeSourceClass':'org.apache.tez.runtime.library.output.OrderedPartitionedKVOutput'}")
          .replace('\'', '"');
  private static final JsonLine STARTED = event("dag_?_1", "DAG_STARTED", "");
  private static final JsonLine FINISHED = event("dag_?_1", "DAG_FINISHED", "'status':'SUCCEEDED'");
  private static final JsonLine VERTEX_READY =
      event("vertex_?", "VERTEX_INITIALIZED", "'vertexName':'?','numTasks':?");
  private static final JsonLine VERTEX_START = event("vertex_?", "VERTEX_STARTED", "");
  private static final JsonLine VERTEX_END =
      event("vertex_?", "VERTEX_FINISHED", "'status':'SUCCEEDED','numSucceededTasks':?");
  private static final JsonLine ATTEMPT_START =
      event(
          "attempt_?_?_0",
          "TASK_ATTEMPT_STARTED",
          "'containerId':'container_?','nodeId':'node?:8041'");
  private static final JsonLine ATTEMPT_END =
      event(
          "attempt_?_?_0",
          "TASK_ATTEMPT_FINISHED",
          "'status':'SUCCEEDED','counters':{'counterGroups':["
              + group("FileSystemCounter", "HDFS_BYTES_READ", "HDFS_BYTES_WRITTEN")
              + ","
              + group(
                  "TaskCounter",
                  "CPU_MILLISECONDS",
                  "GC_TIME_MILLIS",
                  "COMMITTED_HEAP_BYTES",
                  "PHYSICAL_MEMORY_BYTES",
                  "SHUFFLE_BYTES",
                  "OUTPUT_RECORDS",
                  "OUTPUT_BYTES",
                  "OUTPUT_BYTES_PHYSICAL")
              + "]}");

  private final MadeUpFamily family;
  private final String id;
  private final StringBuilder log = new StringBuilder();

  MadeUpDag(MadeUpFamily family, String id) {
    this.family = family;
    this.id = id;
  }

  private static JsonLine event(String entity, String type, String info) {
    return new JsonLine(
        "{'entity':'%s','entitytype':'TEZ_ID','events':[{'ts':?,'eventtype':'%s'}],'otherinfo':{%s}}"
            .formatted(entity, type, info));
  }

  private static String group(String name, String... counters) {
    return Stream.of(counters)
        .map(counter -> "{'counterName':'" + counter + "','counterValue':?}")
        .collect(
            Collectors.joining(
                ",",
                "{'counterGroupName':'org.apache.tez.common.counters." + name + "','counters':[",
                "]}"));
  }

  CharSequence log(long submitMs) {
    int containers = Math.min(40, 1 + family.maps() / 3);
    List<MadeUpStage> stages =
        MadeUpStage.of(family, containers, submitMs + 8000, new SplittableRandom(id.hashCode()));
    boolean reduces = stages.size() > 1;
    String query =
        (reduces ? "SELECT shop, count(*) FROM %s GROUP BY shop" : "SELECT shop FROM %s")
            .formatted(family.name().replace('-', '_'));
    APPLICATION.appendTo(
        log, id, family.user(), family.containerMb(), family.sortMb(), family.splitBytes());
    MASTER.appendTo(log, id, submitMs);
    SUBMITTED.appendTo(
        log, id, submitMs + 4000, query, query, reduces ? REDUCER : "", reduces ? EDGE : "");
    STARTED.appendTo(log, id, submitMs + 4500);
    IntStream.range(0, containers)
        .forEach(container -> CONTAINER_START.appendTo(log, container, submitMs + 6000));
    for (int number = 0; number < stages.size(); number++) {
      vertex(number, number == stages.size() - 1, stages.get(number));
    }
    long endMs = stages.get(stages.size() - 1).endMs();
    FINISHED.appendTo(log, id, endMs + 100);
    IntStream.range(0, containers)
        .forEach(container -> CONTAINER_END.appendTo(log, container, endMs + 200));
    return log;
  }

  private void vertex(int number, boolean last, MadeUpStage stage) {
    String vertex = id + "_1_0" + number;
    VERTEX_READY.appendTo(log, vertex, stage.startMs(), VERTICES.get(number), stage.tasks().size());
    VERTEX_START.appendTo(log, vertex, stage.startMs());
    for (MadeUpStage.Task task : stage.tasks()) {
      long fetched = number == 0 ? 0 : task.read();
      long shuffled = last ? 0 : task.written();
      ATTEMPT_START.appendTo(
          log, vertex, task.index(), task.startMs(), task.slot(), task.slot() % 20);
      ATTEMPT_END.appendTo(
          log,
          vertex,
          task.index(),
          task.finishMs(),
          task.read() - fetched,
          task.written() - shuffled,
          task.cpuMs(),
          task.cpuMs() / 40,
          task.heapBytes(),
          task.heapBytes(),
          fetched,
          shuffled / family.recordBytes(),
          shuffled,
          shuffled);
    }
    VERTEX_END.appendTo(log, vertex, stage.endMs(), stage.tasks().size());
  }
}
