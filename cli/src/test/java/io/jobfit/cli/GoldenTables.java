package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.FileUtils;

/**
 * Compares a night's tables with those in {@code test-resources/golden}, but for their wording.
 * After a change that is meant, {@code -Djobfit.golden=write} writes them anew.
 */
final class GoldenTables {
  /** Sentences, and what depends on where and when the files were read. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "reason",
          "summary",
          "detail",
          "remedy",
          "risk",
          "notes",
          "assumed",
          "memory_risk",
          "problem",
          "path",
          "conf",
          "jar",
          "jar_hash",
          "modified_ms");

  private static final boolean WRITE = "write".equals(System.getProperty("jobfit.golden"));

  private GoldenTables() {}

  static void assertMatch(Path published, String name) throws IOException {
    Path golden = Invocation.ROOT.resolve("test-resources/golden").resolve(name);
    Map<String, String> tables = new TreeMap<>();
    for (File file : FileUtils.listFiles(published.toFile(), new String[] {"json"}, false)) {
      JsonNode rows = new ObjectMapper().readTree(file);
      if (!rows.isEmpty()) {
        String table = file.getName().replace(".json", ".csv");
        tables.put(table, csv(rows, golden.resolve(table)));
      }
    }
    if (WRITE) {
      FileUtils.deleteDirectory(golden.toFile());
      Files.createDirectories(golden);
      for (Map.Entry<String, String> table : tables.entrySet()) {
        Files.writeString(golden.resolve(table.getKey()), table.getValue());
      }
    }
    assertThat(tables.keySet()).containsExactlyInAnyOrder(golden.toFile().list());
    tables.forEach((file, text) -> assertThat(golden.resolve(file)).hasContent(text));
  }

  /** A table may have gained columns since it was pinned. */
  private static String csv(JsonNode rows, Path golden) throws IOException {
    List<String> columns = new ArrayList<>();
    rows.get(0).fieldNames().forEachRemaining(columns::add);
    columns.removeAll(LEFT_OUT);
    if (!WRITE && Files.exists(golden)) {
      columns.retainAll(List.of(Files.readAllLines(golden).get(0).split(",", -1)));
    }
    StringBuilder text = new StringBuilder();
    CSVPrinter printer =
        new CSVPrinter(text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').build());
    printer.printRecord(columns);
    for (JsonNode row : rows) {
      printer.printRecord(columns.stream().map(column -> cell(row.get(column))));
    }
    return text.toString();
  }

  /** The last digits of a fit may differ between processors. */
  private static String cell(JsonNode value) {
    return value.isFloatingPointNumber()
        ? new BigDecimal(value.asDouble(), new MathContext(4)).stripTrailingZeros().toPlainString()
        : withoutComments(value.asText(""));
  }

  /** Advice to paste, without its sentences. */
  static String withoutComments(String text) {
    return text.replaceAll("(?s)<!--.*?-->\n", "").replaceAll("\\A((--|#) .*\n)+", "");
  }
}
