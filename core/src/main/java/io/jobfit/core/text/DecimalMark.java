package io.jobfit.core.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The two ways to write a number. Each groups thousands by the other's mark, or by a space. */
enum DecimalMark {
  POINT(".", ","),
  COMMA(",", ".");

  private final String mark;
  private final Pattern number;

  DecimalMark(String mark, String thousands) {
    this.mark = mark;
    String whole = "(\\d*|[1-9]\\d{0,2}([" + thousands + " '\u202f\u2019])\\d{3}(\\2\\d{3})*+)";
    this.number =
        Pattern.compile("[-+]?(?=[.,]?\\d)" + whole + "([" + mark + "]\\d*)?([eE][-+]?\\d+)?");
  }

  /** Empty if the text is no number when written this way. */
  Optional<Double> read(String text) {
    return number.matcher(text).matches()
        ? Optional.of(
            Double.parseDouble(text.replaceAll("[^-+\\deE" + mark + "]", "").replace(mark, ".")))
        : Optional.empty();
  }

  /** The marks by which a text is a number. */
  static List<DecimalMark> of(String text) {
    return Stream.of(values()).filter(mark -> mark.read(text).isPresent()).toList();
  }
}
