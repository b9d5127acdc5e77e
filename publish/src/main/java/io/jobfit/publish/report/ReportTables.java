package io.jobfit.publish.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.google.common.collect.Iterables;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.publish.folder.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Copies what the report shows out of the published tables: for each, an array of its columns'
 * names and then one for each row. Runs and files grow without bound, so only some of them are
 * taken.
 */
final class ReportTables {
  private static final int RUNS_PER_FAMILY = 15;
  private static final int MOST_FILES = 5000;
  private static final String JOB = "cluster family script ";
  private static final String WHO = JOB + "job_name user queue ";

  /** By table. */
  private static final Map<String, String> COLUMNS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(
                  "families",
                  WHO
                      + "verdict recurrence summary runs_seen gb_hours_saved_per_day"
                      + " gb_seconds_before gb_seconds_after seconds_before seconds_before_low"
                      + " seconds_before_high seconds_after seconds_after_low seconds_after_high"),
              Map.entry("recommendations", JOB + "setting current recommended reason"),
              Map.entry(
                  "withheld",
                  WHO + "option setting recommended risk policy_line seconds_before seconds_after"),
              Map.entry(
                  "outcomes",
                  WHO
                      + "state runs reason predicted_seconds_saved realised_seconds_saved"
                      + " realised_seconds_saved_low realised_seconds_saved_high"
                      + " predicted_gb_seconds_saved realised_gb_seconds_saved"
                      + " realised_gb_hours_in_all"),
              Map.entry("changes", WHO + "change reason"),
              Map.entry("paste", JOB + "form text restore_text"),
              Map.entry(
                  "findings", WHO + "stage finding mend seconds gb_hours_per_day detail remedy"),
              Map.entry("phases", "cluster family of part seconds share"),
              Map.entry("timelines", "cluster family when side task start_seconds finish_seconds"),
              Map.entry("backtests", "cluster family trials median_error last_time_error coverage"),
              Map.entry("matches", "cluster family summary stages"),
              Map.entry(
                  "site_defaults",
                  "cluster side setting current recommended gb_hours_held gb_hours_saved"
                      + " gb_hours_saved_per_day jobs exceptions"),
              Map.entry(
                  "site_withheld",
                  "cluster side setting current recommended gb_hours_saved_per_day days"
                      + " policy_line"),
              Map.entry("site_exceptions", "cluster job job_name user setting value reason"),
              Map.entry("sizing", "query summary notes deadline_seconds deadline_by budget_usd"),
              Map.entry(
                  "sizing_candidates",
                  "query role node_type nodes seconds seconds_low seconds_high usd on_frontier"
                      + " at_least evidence"),
              Map.entry(
                  "sizing_settings",
                  "query role node_type nodes job setting recommended reason risk")));

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

  private final Folder folder;
  private final JsonGenerator out;

  private interface RowAction {
    void accept(List<JsonNode> cells) throws IOException;
  }

  private ReportTables(Folder folder, JsonGenerator out) {
    this.folder = folder;
    this.out = out;
  }

  static void write(Folder folder, long publishedMs, OutputStream stream) throws IOException {
    try (JsonGenerator out = JSON.createGenerator(stream)) {
      ReportTables tables = new ReportTables(folder, out);
      out.writeStartObject();
      out.writeObjectField("about", List.of(List.of("published_ms"), List.of(publishedMs)));
      for (Map.Entry<String, String> table : COLUMNS.entrySet()) {
        tables.begin(table.getKey(), table.getValue());
        tables.read(table.getKey(), table.getValue(), tables::row);
        out.writeEndArray();
      }
      tables.latestRuns();
      tables.files();
      out.writeEndObject();
    }
  }

  private void latestRuns() throws IOException {
    String columns =
        "cluster family launch_ms purpose script stage job_id status seconds recommendation";
    Map<List<JsonNode>, List<List<JsonNode>>> families = new LinkedHashMap<>();
    read(
        "runs",
        columns,
        run -> {
          if (run.get(3).asText().equals(RunPurpose.PRODUCTION.name())) {
            List<List<JsonNode>> latest =
                families.computeIfAbsent(
                    List.copyOf(run.subList(0, 2)), family -> new ArrayList<>());
            latest.add(run);
            latest.sort(Comparator.comparingLong(one -> one.get(2).asLong()));
            latest.subList(0, Math.max(0, latest.size() - RUNS_PER_FAMILY)).clear();
          }
        });
    begin("runs", columns);
    for (List<JsonNode> run : Iterables.concat(families.values())) {
      row(run);
    }
    out.writeEndArray();
  }

  private void files() throws IOException {
    String columns = "outcome reason path";
    Map<String, Long> counts = new TreeMap<>();
    Map<String, List<List<JsonNode>>> first = new HashMap<>();
    read(
        "files",
        columns,
        file -> {
          if (counts.merge(file.get(0).asText(), 1L, Long::sum) <= MOST_FILES) {
            first.computeIfAbsent(file.get(0).asText(), outcome -> new ArrayList<>()).add(file);
          }
        });
    begin("files", columns);
    for (List<JsonNode> file :
        Stream.of("failed", "skipped", "ingested")
            .flatMap(outcome -> first.getOrDefault(outcome, List.of()).stream())
            .limit(MOST_FILES)
            .toList()) {
      row(file);
    }
    out.writeEndArray();
    begin("file_counts", "outcome files");
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      out.writeObject(List.of(count.getKey(), count.getValue()));
    }
    out.writeEndArray();
  }

  private void begin(String table, String columns) throws IOException {
    out.writeArrayFieldStart(table);
    out.writeObject(columns.split(" ", -1));
  }

  private void row(List<JsonNode> cells) throws IOException {
    out.writeObject(cells);
  }

  private void read(String table, String columns, RowAction action) throws IOException {
    List<String> names = List.of(columns.split(" ", -1));
    try (InputStream in = folder.open(table + ".json");
        MappingIterator<JsonNode> rows = JSON.readerFor(JsonNode.class).readValues(in)) {
      while (rows.hasNextValue()) {
        action.accept(names.stream().map(rows.nextValue()::required).toList());
      }
    }
  }
}
