package io.jobfit.core.text;

import io.jobfit.core.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads a table as people save it: with commas, semicolons or tabs, a byte-order mark, a title
 * above the header, blank rows, and headers in any case.
 */
public final class CsvFile {
  private static final int MOST_BYTES = 64 << 20;
  private static final int MOST_TITLE_LINES = 20;

  /** Neither a row's number nor a spreadsheet's error, such as #N/A, begins a comment. */
  private static final Pattern COMMENT = Pattern.compile("#(?!\\d+$|N/A$|[A-Z/0]+[!?]$)");

  private CsvFile() {}

  /** The rows below the header. Other columns are ignored, unless they resemble a missing one. */
  public static List<CsvRow> read(String file, InputStream in, List<CsvColumn> columns)
      throws IOException {
    List<String> lines = text(file, in).lines().toList();
    Header nearest = new Header(1, ',', List.of());
    for (int line = 0; line < Math.min(lines.size(), MOST_TITLE_LINES); line++) {
      for (char delimiter : new char[] {',', ';', '\t'}) {
        Header header = Header.of(line + 1, delimiter, lines.get(line), columns);
        if (header.lacks(columns).size() < nearest.lacks(columns).size()) {
          nearest = header;
        }
      }
    }
    nearest.check(file, columns);
    return rows(
        file, named(file, cells(file, lines, nearest), nearest), nearest.delimiter(), columns);
  }

  private record Header(int line, char delimiter, List<String> names) {
    static Header of(int line, char delimiter, String text, List<CsvColumn> columns) {
      return new Header(
          line,
          delimiter,
          Stream.of(text.split(delimiter + "(?=([^\"]*+\"[^\"]*+\")*+[^\"]*+$)", -1))
              .map(name -> Spelling.normalized(name.replace('"', ' ').strip()))
              .map(
                  name ->
                      columns.stream()
                          .filter(column -> column.names().contains(name))
                          .map(CsvColumn::name)
                          .findFirst()
                          .orElse(name))
              .toList());
    }

    List<CsvColumn> lacks(List<CsvColumn> columns) {
      return columns.stream()
          .filter(column -> column.required() && !names.contains(column.name()))
          .toList();
    }

    void check(String file, List<CsvColumn> columns) {
      List<String> others = new ArrayList<>(names);
      others.removeAll(columns.stream().map(CsvColumn::name).toList());
      List<CsvColumn> lacking = lacks(columns);
      if (!lacking.isEmpty()) {
        CsvColumn first = lacking.get(0);
        String required = listed(columns.stream().filter(CsvColumn::required));
        String hint =
            others.stream()
                .filter(first::resembles)
                .findFirst()
                .map(typed -> "Is \"%s\" meant to be %s?".formatted(typed, first.name()))
                .orElse("It needs the columns " + required + ".");
        throw new BadInputException(
            "%s:%d: the header lacks %s. %s".formatted(file, line, listed(lacking.stream()), hint));
      }
      for (CsvColumn column : columns) {
        int at = names.indexOf(column.name());
        if (at != names.lastIndexOf(column.name())) {
          throw new BadInputException(
              "%s:%d: the column %s is there twice. Keep one."
                  .formatted(file, line, column.name()));
        }
        String typed = others.stream().filter(column::resembles).findFirst().orElse(null);
        if (at < 0 && typed != null) {
          throw new BadInputException(
              "%s:%d: unknown column \"%s\". Did you mean %s? If not, remove it."
                  .formatted(file, line, typed, column.name()));
        }
      }
    }

    private static String listed(Stream<CsvColumn> columns) {
      return columns.map(CsvColumn::name).collect(Collectors.joining(", "));
    }
  }

  /**
   * A number such as 4,211 is read by the decimal mark that the file's other numbers show. Where
   * they show none, commas between the cells speak for a point, unless a number has one too.
   */
  private static List<CsvRow> rows(
      String file, Map<Long, Map<String, String>> lines, char delimiter, List<CsvColumn> columns) {
    List<String> numbers =
        lines.values().stream()
            .flatMap(
                cells ->
                    columns.stream()
                        .filter(CsvColumn::numeric)
                        .map(column -> cells.getOrDefault(column.name(), "")))
            .toList();
    List<DecimalMark> shown =
        numbers.stream()
            .map(DecimalMark::of)
            .filter(marks -> marks.size() == 1)
            .flatMap(List::stream)
            .distinct()
            .toList();
    boolean points = delimiter == ',' && numbers.stream().noneMatch(text -> text.contains(","));
    List<DecimalMark> marks =
        points
            ? List.of(DecimalMark.POINT)
            : shown.size() == 1 ? shown : List.of(DecimalMark.values());
    return lines.entrySet().stream()
        .map(line -> new CsvRow(file + ":" + line.getKey(), line.getValue(), marks))
        .toList();
  }

  /** Each row's cells, under its line. */
  private static Map<Long, List<String>> cells(String file, List<String> lines, Header header) {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(header.delimiter())
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .build();
    Map<Long, List<String>> rows = new LinkedHashMap<>();
    long line = header.line() + 1L;
    try (CSVParser parser =
        CSVParser.parse(String.join("\n", lines.subList(header.line(), lines.size())), format)) {
      for (CSVRecord record : parser) {
        if (!record.stream().allMatch(String::isBlank)
            && !COMMENT.matcher(record.get(0)).lookingAt()) {
          rows.put(line, record.stream().map(String::strip).toList());
        }
        line = header.line() + parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          "%s:%d: a quote is out of place or never closed.".formatted(file, line), e);
    }
    if (rows.isEmpty()) {
      throw new BadInputException(
          "%s:%d: no row follows the header.".formatted(file, header.line()));
    }
    return rows;
  }

  /** Empty cells beyond the header are harmless if every row has them. If not, some have moved. */
  private static Map<Long, Map<String, String>> named(
      String file, Map<Long, List<String>> rows, Header header) {
    int width = header.names().size();
    boolean allWider = rows.values().stream().allMatch(row -> row.size() > width);
    Map<Long, Map<String, String>> named = new LinkedHashMap<>();
    rows.forEach(
        (line, row) -> {
          if (row.stream().skip(width).anyMatch(cell -> !allWider || !cell.isEmpty())) {
            throw new BadInputException(
                "%s:%d: the row has %d cells, and the header %d. Quote any cell that holds a \"%s\"."
                    .formatted(file, line, row.size(), width, header.delimiter()));
          }
          Map<String, String> cells = new HashMap<>();
          for (int i = 0; i < Math.min(width, row.size()); i++) {
            cells.put(header.names().get(i), row.get(i));
          }
          named.put(line, cells);
        });
    return named;
  }

  private static String text(String file, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException(file + ": over the limit of " + Quantity.bytes(MOST_BYTES) + ".");
    }
    StringWriter text = new StringWriter();
    try (UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + ": it is not UTF-8 text. Save it as CSV in UTF-8.", e);
    }
    return text.toString().replace('\u00a0', ' ');
  }
}
