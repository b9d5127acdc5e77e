package io.jobfit.testbed.hive;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.logging.HistoryLoggingService;
import org.apache.tez.dag.history.logging.impl.SimpleHistoryLoggingService;
import org.apache.tez.dag.history.logging.proto.ProtoHistoryLoggingService;

/** Hands each event to three history services, so that one run is kept in each form. */
public final class EveryHistoryService extends HistoryLoggingService {
  private final List<HistoryLoggingService> services =
      List.of(
          new SimpleHistoryLoggingService(),
          new ProtoHistoryLoggingService(),
          new TimelineLogService());

  public EveryHistoryService() {
    super(EveryHistoryService.class.getName());
  }

  @Override
  protected void serviceInit(Configuration conf) {
    for (HistoryLoggingService service : services) {
      service.setAppContext(appContext);
      service.init(conf);
    }
  }

  @Override
  protected void serviceStart() {
    services.forEach(HistoryLoggingService::start);
  }

  @Override
  protected void serviceStop() {
    services.forEach(HistoryLoggingService::stop);
  }

  @Override
  public void handle(DAGHistoryEvent event) {
    services.forEach(service -> service.handle(event));
  }
}
