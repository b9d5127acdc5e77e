package io.jobfit.core.text;

import io.jobfit.core.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A row of a table that knows its line, so that every error can name it. */
public final class CsvRow {
  private final String where;
  private final Map<String, String> cells;
  private final List<DecimalMark> marks;

  /**
   * A row whose numbers have decimal points.
   *
   * @param where the file and the line
   */
  public CsvRow(String where, Map<String, String> cells) {
    this(where, cells, List.of(DecimalMark.POINT));
  }

  /** A row of a file that may have any of these marks. */
  CsvRow(String where, Map<String, String> cells, List<DecimalMark> marks) {
    this.where = where;
    this.cells = cells;
    this.marks = marks;
  }

  /** Its file and line. */
  public String where() {
    return where;
  }

  public boolean has(String column) {
    return !cells.getOrDefault(column, "").isEmpty();
  }

  public String text(String column) {
    if (!has(column)) {
      throw error(column + " is empty. Fill it in, or remove the row.");
    }
    return cells.getOrDefault(column, "");
  }

  public double number(String column, double least, double most) {
    String typed = text(column);
    List<Double> readings = readings(typed, marks);
    if (readings.isEmpty()) {
      throw error(
          "%s must be a number, not \"%s\". Write digits and a decimal point, with no unit or separator."
              .formatted(column, typed));
    }
    if (readings.size() > 1) {
      throw ambiguous(column);
    }
    double value = readings.get(0);
    if (value < least || value > most) {
      throw error(
          "%s must be from %s to %s, not %s."
              .formatted(column, Quantity.plain(least), Quantity.plain(most), typed));
    }
    return value;
  }

  /** The same, or 0 for an empty cell. */
  public double numberIfAny(String column, double most) {
    return has(column) ? number(column, 0, most) : 0;
  }

  public int wholeNumber(String column, int least, int most) {
    return (int) count(column, least, most);
  }

  /** The same, or 0 for an empty cell. */
  public int wholeNumberIfAny(String column, int most) {
    return has(column) ? wholeNumber(column, 0, most) : 0;
  }

  /** A whole number of any size. */
  public double count(String column, double least, double most) {
    double value = number(column, least, most);
    if (value != Math.rint(value)) {
      throw error(
          "%s must be a whole number with no separator, not %s.".formatted(column, text(column)));
    }
    // A count is seldom written with three decimals, whatever the file's mark.
    if (readings(text(column), List.of(DecimalMark.values())).stream()
        .anyMatch(other -> other > value)) {
      throw ambiguous(column);
    }
    return value;
  }

  private static List<Double> readings(String text, List<DecimalMark> marks) {
    return marks.stream().flatMap(mark -> mark.read(text).stream()).distinct().toList();
  }

  private BadInputException ambiguous(String column) {
    String typed = text(column);
    return error(
        "%s \"%s\" is ambiguous. Write %s if that is a thousands separator, or %s0 if it is a decimal mark."
            .formatted(column, typed, typed.replaceAll("[.,]", ""), typed));
  }

  public boolean flag(String column, boolean otherwise) {
    if (!has(column)) {
      return otherwise;
    }
    return switch (text(column).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> true;
      case "false", "no", "0" -> false;
      default ->
          throw error("%s must be true or false, not \"%s\".".formatted(column, text(column)));
    };
  }

  public BadInputException error(String message) {
    return new BadInputException(where + ": " + message);
  }
}
