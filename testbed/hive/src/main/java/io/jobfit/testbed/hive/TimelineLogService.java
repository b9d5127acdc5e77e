package io.jobfit.testbed.hive;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntity;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntityGroupId;
import org.apache.hadoop.yarn.client.api.TimelineClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.HistoryEventType;
import org.apache.tez.dag.history.logging.HistoryLoggingService;
import org.apache.tez.dag.history.logging.ats.ATSHistoryLoggingService;
import org.apache.tez.dag.history.logging.ats.HistoryEventTimelineConversion;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Stands in for Tez's ATSV15HistoryLoggingService, which hands the entities of Tez's timeline
 * plug-in to YARN's client, in a group for each DAG. The plug-in and the client are the real ones.
 */
final class TimelineLogService extends HistoryLoggingService {
  private final TimelineClient client = TimelineClient.createTimelineClient();

  /** The first events come before the client has started. */
  private final List<DAGHistoryEvent> waiting = new ArrayList<>();

  private boolean writing;

  TimelineLogService() {
    super(TimelineLogService.class.getName());
  }

  @Override
  protected void serviceInit(Configuration conf) throws IOException, IllegalAccessException {
    loadConversion();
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

  /** The plug-in is of Tez 0.9, which spells the getters of a DAG's id otherwise. */
  private static void loadConversion() throws IOException, IllegalAccessException {
    Remapper getters =
        new Remapper() {
          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            return name.equalsIgnoreCase("getDAGID") && !owner.endsWith("DAGRecoveredEvent")
                ? "getDAGID"
                : name;
          }
        };
    ClassWriter renamed = new ClassWriter(0);
    try (InputStream in =
        ATSHistoryLoggingService.class.getResourceAsStream(
            "HistoryEventTimelineConversion.class")) {
      new ClassReader(in).accept(new ClassRemapper(renamed, getters), 0);
    }
    MethodHandles.privateLookupIn(ATSHistoryLoggingService.class, MethodHandles.lookup())
        .defineClass(renamed.toByteArray());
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
    if (writing) {
      write(event);
    } else {
      waiting.add(event);
    }
  }

  private void write(DAGHistoryEvent event) {
    HistoryEventType type = event.getHistoryEvent().getEventType();
    String group =
        HistoryEventType.isDAGSpecificEvent(type)
            ? event.getDAGID().toString()
            : appContext.getApplicationID().toString();
    try {
      client.putEntities(
          appContext.getApplicationAttemptId(),
          TimelineEntityGroupId.newInstance(appContext.getApplicationID(), group),
          HistoryEventTimelineConversion.convertToTimelineEntities(event.getHistoryEvent())
              .toArray(TimelineEntity[]::new));
    } catch (IOException | YarnException e) {
      throw new IllegalStateException("Cannot log " + type, e);
    }
  }
}
