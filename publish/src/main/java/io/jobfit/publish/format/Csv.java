package io.jobfit.publish.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV that is safe to open in a spreadsheet. Anyone who submits a job chooses its name, so a
 * cell that would run as a formula gets an apostrophe in front. Loads no Spark or Hadoop.
 */
public final class Csv implements Closeable {
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[=+@-].*|[\\t\\r].*");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

  /** Without brackets, bars or exclamation marks, a formula can call and fetch nothing. */
  private static final Pattern JVM_OPTIONS =
      Pattern.compile(
          " *-(X|D|-[a-z]|verbose|server|client|agent|javaagent|d64|[ed]s?a\\b|enable|disable)[^(|!]*");

  private final CSVPrinter printer;

  public Csv(Writer out, List<String> header) throws IOException {
    this(out);
    printer.printRecord(header);
  }

  /** For rows whose header is written elsewhere. */
  Csv(Writer out) throws IOException {
    printer = new CSVPrinter(out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').build());
  }

  public void write(List<? extends @Nullable Object> row) throws IOException {
    printer.printRecord(row.stream().map(Csv::cell).toList());
  }

  static String cell(@Nullable Object value) {
    if (value instanceof Double real) {
      return Double.isFinite(real)
          ? BigDecimal.valueOf(real).stripTrailingZeros().toPlainString()
          : "";
    }
    String text = value == null ? "" : value.toString();
    boolean runs =
        FORMULA.matcher(text).matches()
            && !NUMBER.matcher(text).matches()
            && !JVM_OPTIONS.matcher(text).matches();
    return runs ? "'" + text : text;
  }

  @Override
  public void close() throws IOException {
    printer.close(true);
  }
}
