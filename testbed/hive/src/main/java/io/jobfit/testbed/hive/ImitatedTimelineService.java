package io.jobfit.testbed.hive;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntity;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntityGroupId;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEvent;
import org.apache.hadoop.yarn.client.api.TimelineClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.logging.HistoryLoggingService;
import org.apache.tez.dag.history.logging.proto.HistoryEventProtoConverter;
import org.apache.tez.dag.history.logging.proto.HistoryLoggerProtos.HistoryEventProto;
import org.apache.tez.dag.history.logging.proto.HistoryLoggerProtos.KVPair;

/**
 * Stands in for Tez's ATSV15HistoryLoggingService. The events are Tez's and the files are written
 * by YARN's own client, but the entities are made here, with the types and fields that Tez gives
 * them.
 */
final class ImitatedTimelineService extends HistoryLoggingService {
  private final HistoryEventProtoConverter converter = new HistoryEventProtoConverter();
  private final ObjectMapper json = new ObjectMapper();
  private final TimelineClient client = TimelineClient.createTimelineClient();

  /** The first events come before the client has started. */
  private final List<HistoryEventProto> waiting = new ArrayList<>();

  private boolean writing;

  ImitatedTimelineService() {
    super(ImitatedTimelineService.class.getName());
  }

  @Override
  protected void serviceInit(Configuration conf) {
    Configuration own = new Configuration(conf);
    own.set("yarn.timeline-service.enabled", "true");
    own.set("yarn.timeline-service.hostname", "localhost");
    own.set("yarn.timeline-service.version", "1.5");
    own.set(
        "yarn.timeline-service.entity-group-fs-store.active-dir",
        conf.get("tez.testbed.timeline.dir"));
    own.set(
        "yarn.timeline-service.entity-group-fs-store.summary-entity-types",
        "TEZ_APPLICATION,TEZ_APPLICATION_ATTEMPT,TEZ_DAG_ID");
    client.init(own);
  }

  @Override
  protected synchronized void serviceStart() {
    client.start();
    writing = true;
    waiting.forEach(this::write);
  }

  @Override
  protected synchronized void serviceStop() {
    writing = false;
    client.stop();
  }

  @Override
  public synchronized void handle(DAGHistoryEvent event) {
    HistoryEventProto fields = converter.convert(event.getHistoryEvent());
    if (writing) {
      write(fields);
    } else {
      waiting.add(fields);
    }
  }

  private void write(HistoryEventProto fields) {
    try {
      client.putEntities(
          appContext.getApplicationAttemptId(),
          TimelineEntityGroupId.newInstance(
              appContext.getApplicationID(),
              fields.hasDagId() ? fields.getDagId() : fields.getAppId()),
          entities(fields).toArray(TimelineEntity[]::new));
    } catch (IOException | YarnException e) {
      throw new IllegalStateException("Cannot log " + fields.getEventType(), e);
    }
  }

  /** A DAG's plan and counters are in an entity of their own. */
  private List<TimelineEntity> entities(HistoryEventProto event) throws IOException {
    Map<String, Object> info = new HashMap<>();
    for (KVPair pair : event.getEventDataList()) {
      String value = pair.getValue();
      info.put(
          pair.getKey(),
          value.matches("(?s)\\{\".*|\\{}|-?\\d{1,18}")
              ? json.readValue(value, Object.class)
              : value);
    }
    if (event.hasUser()) {
      info.put("user", event.getUser());
    }
    String type = event.getEventType();
    if (type.equals("DAG_SUBMITTED") || type.equals("DAG_FINISHED")) {
      String large = type.equals("DAG_SUBMITTED") ? "dagPlan" : "counters";
      Map<String, Object> extra = Map.of(large, Objects.requireNonNull(info.remove(large)));
      return List.of(
          entity("TEZ_DAG_ID", event.getDagId(), event, info),
          entity("TEZ_DAG_EXTRA_INFO", event.getDagId(), event, extra));
    }
    return List.of(
        switch (type.substring(0, type.indexOf('_'))) {
          case "APP" -> entity("TEZ_APPLICATION", "tez_" + event.getAppId(), event, info);
          case "AM" ->
              entity("TEZ_APPLICATION_ATTEMPT", "tez_" + event.getAppAttemptId(), event, info);
          case "CONTAINER" ->
              entity("TEZ_CONTAINER_ID", "tez_" + info.get("containerId"), event, info);
          case "DAG" -> entity("TEZ_DAG_ID", event.getDagId(), event, info);
          case "VERTEX" -> entity("TEZ_VERTEX_ID", event.getVertexId(), event, info);
          default ->
              event.hasTaskAttemptId()
                  ? entity("TEZ_TASK_ATTEMPT_ID", event.getTaskAttemptId(), event, info)
                  : entity("TEZ_TASK_ID", event.getTaskId(), event, info);
        });
  }

  private static TimelineEntity entity(
      String type, String id, HistoryEventProto event, Map<String, Object> info) {
    TimelineEntity entity = new TimelineEntity();
    entity.setEntityType(type);
    entity.setEntityId(id);
    entity.addPrimaryFilter("applicationId", event.getAppId());
    entity.addOtherInfo(info);
    if (type.equals("TEZ_APPLICATION")) {
      entity.setStartTime(event.getEventTime());
    } else {
      TimelineEvent timed = new TimelineEvent();
      timed.setEventType(event.getEventType());
      timed.setTimestamp(event.getEventTime());
      entity.addEvent(timed);
    }
    return entity;
  }
}
