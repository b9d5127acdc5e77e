package io.jobfit.tez.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.jobfit.dag.run.TaskTotals;
import java.util.HashMap;
import java.util.Map;

/** Reads the few counters that matter. */
final class TezCounters {
  /** The sum of Hive's counters of the rows written to each table. */
  static final String TABLE_ROWS = "RECORDS_OUT_TABLE";

  /** For each record in a sort buffer. */
  private static final int METADATA_BYTES = 16;

  private final Map<String, Long> values = new HashMap<>();
  private long readBytes;
  private long writtenBytes;

  /** The groups for each input and output only repeat the task's. */
  TezCounters(HistoryEvent event) {
    for (JsonNode group : event.info().path("counters").path("counterGroups")) {
      String kind = group.path("counterGroupName").asText();
      for (JsonNode counter : group.path("counters")) {
        String name = counter.path("counterName").asText();
        long value = Math.max(0, counter.path("counterValue").asLong());
        if (kind.endsWith(".TaskCounter")) {
          values.put(name, value);
        } else if (kind.equals("HIVE")) {
          values.merge(
              name.replaceFirst("^(RECORDS_IN|INPUT_FILES)_.*", "$1")
                  .replaceFirst("^RECORDS_OUT_\\d+_.+", TABLE_ROWS),
              value,
              Long::sum);
        } else if (kind.endsWith(".FileSystemCounter") && !name.startsWith("FILE_")) {
          readBytes += name.endsWith("_BYTES_READ") ? value : 0;
          writtenBytes += name.endsWith("_BYTES_WRITTEN") ? value : 0;
        }
      }
    }
  }

  long get(String name) {
    return values.getOrDefault(name, 0L);
  }

  /** Of one task attempt, without its times. Its peak is what its output takes in a sort buffer. */
  TaskTotals totals() {
    // A reducer's last merge counts as spilled bytes too, though it has no spill.
    boolean spilled = get("ADDITIONAL_SPILL_COUNT") > 0 || get("SHUFFLE_CHUNK_COUNT") > 1;
    return new TaskTotals(
        1,
        0,
        0,
        get("CPU_MILLISECONDS"),
        get("GC_TIME_MILLIS"),
        0,
        0,
        readBytes,
        values.getOrDefault("RECORDS_IN", get("INPUT_RECORDS_PROCESSED")),
        get("SHUFFLE_BYTES"),
        get("REDUCE_INPUT_RECORDS"),
        get("OUTPUT_BYTES_PHYSICAL"),
        writtenBytes,
        0,
        spilled ? get("OUTPUT_BYTES_PHYSICAL") : 0,
        get("OUTPUT_BYTES") + METADATA_BYTES * get("OUTPUT_RECORDS"));
  }
}
