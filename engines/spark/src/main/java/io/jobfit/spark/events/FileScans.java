package io.jobfit.spark.events;

import io.jobfit.dag.run.ScannedFiles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts the files that stages scan, which Spark 3 and later log. A plan names the accumulators of
 * each scan, the driver reports its files and their size, and a stage reports its rows.
 */
final class FileScans {
  /** The ids of one scan's accumulators. */
  private record Scan(long files, long bytes) {}

  /**
   * One running query's scans by the accumulator of their rows, and what its driver has reported.
   */
  private record QueryScans(Map<Long, Scan> scans, Map<Long, Long> values) {}

  private final Map<Long, QueryScans> queries = new HashMap<>();

  /** A query's first plan, or one that AQE has made. */
  void planned(EventFields event) {
    QueryScans query =
        queries.computeIfAbsent(
            event.number("executionId"), id -> new QueryScans(new HashMap<>(), new HashMap<>()));
    Deque<EventFields> nodes = new ArrayDeque<>(List.of(event.object("sparkPlanInfo")));
    while (!nodes.isEmpty()) {
      EventFields node = nodes.pop();
      nodes.addAll(node.objects("children"));
      Map<String, Long> ids = new HashMap<>();
      node.objects("metrics")
          .forEach(metric -> ids.put(metric.text("name"), metric.number("accumulatorId")));
      Long rows = ids.get("number of output rows");
      Long files = ids.get("number of files read");
      Long bytes = ids.get("size of files read");
      if (rows != null && files != null && bytes != null) {
        query.scans().put(rows, new Scan(files, bytes));
      }
    }
  }

  void driverReported(EventFields event) {
    QueryScans query = queries.get(event.number("executionId"));
    if (query != null) {
      query.values().putAll(event.pairs("accumUpdates"));
    }
  }

  void queryEnded(EventFields event) {
    queries.remove(event.number("executionId"));
  }

  @Nullable ScannedFiles of(EventFields stageInfo) {
    ScannedFiles all = null;
    for (EventFields accumulator : stageInfo.objects("Accumulables")) {
      for (QueryScans query : queries.values()) {
        Scan scan = query.scans().get(accumulator.number("ID"));
        Long files = scan == null ? null : query.values().get(scan.files());
        Long bytes = scan == null ? null : query.values().get(scan.bytes());
        if (files != null && bytes != null) {
          ScannedFiles scanned = new ScannedFiles(files, bytes);
          all = all == null ? scanned : all.plus(scanned);
          break;
        }
      }
    }
    return all;
  }
}
