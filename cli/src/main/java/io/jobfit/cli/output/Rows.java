package io.jobfit.cli.output;

import io.jobfit.publish.format.Csv;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table, printed in aligned columns or as CSV. A null is an empty cell. */
public final class Rows {
  private final List<String> header;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  public Rows(String... header) {
    this.header = List.of(header);
  }

  public Rows add(@Nullable Object... cells) {
    if (cells.length != header.size()) {
      throw new IllegalArgumentException(cells.length + " cells for the columns " + header);
    }
    rows.add(Arrays.asList(cells));
    return this;
  }

  /** Adds a row, and gives it as an object whose fields are the columns. */
  public Json addAsJson(@Nullable Object... cells) {
    add(cells);
    Json json = new Json();
    for (int i = 0; i < cells.length; i++) {
      json.with(header.get(i), cells[i]);
    }
    return json;
  }

  /** Numbers go to the right, and are rounded for reading. */
  public void printTable(PrintWriter out) {
    List<List<String>> lines = new ArrayList<>(List.of(header));
    rows.forEach(row -> lines.add(row.stream().map(Rows::shown).toList()));
    int[] widths = new int[header.size()];
    boolean[] numeric = new boolean[header.size()];
    for (int i = 0; i < widths.length; i++) {
      int column = i;
      widths[i] = lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0);
      numeric[i] = rows.stream().anyMatch(row -> row.get(column) instanceof Number);
    }
    for (List<String> line : lines) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - line.get(i).length());
        text.append(numeric[i] ? padding + line.get(i) : line.get(i) + padding).append("  ");
      }
      out.println(text.toString().stripTrailing());
    }
  }

  void printCsv(PrintWriter out) {
    StringWriter text = new StringWriter();
    try (Csv csv = new Csv(text, header)) {
      for (List<@Nullable Object> row : rows) {
        csv.write(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.print(text);
  }

  private static String shown(@Nullable Object cell) {
    if (cell instanceof Double real) {
      return Text.number(real);
    }
    return cell == null ? "" : Text.plain(cell.toString());
  }
}
