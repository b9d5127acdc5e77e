package io.jobfit.core.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a few random edits to a file, of the kinds that trip readers up. */
public final class Fuzzer {
  private static final List<String> TOKENS =
      List.of(
          "-1",
          "0",
          "1e999",
          "NaN",
          "99999999999999999999",
          "null",
          "\"",
          "'",
          "[",
          "]",
          "{",
          "}",
          ",",
          ";",
          ":",
          ": ",
          "..",
          "*",
          "\n",
          "\r",
          "\t",
          "- ",
          "<",
          ">",
          "&a ",
          "*a",
          "&#0;",
          "${",
          "\\",
          "%s",
          "\0",
          "\u00ff",
          "[".repeat(5000),
          "!!java.io.File ");

  private Fuzzer() {}

  public static byte[] damaged(byte[] sound, Random random) {
    StringBuilder text = new StringBuilder(new String(sound, ISO_8859_1));
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      int from = random.nextInt(text.length());
      int to = Math.min(text.length(), from + 1 + random.nextInt(random.nextBoolean() ? 4 : 60));
      String token = TOKENS.get(random.nextInt(TOKENS.size()));
      Matcher number = Pattern.compile("\\d+").matcher(text);
      switch (random.nextInt(6)) {
        case 0 -> text.setCharAt(from, (char) random.nextInt(256));
        case 1 -> text.delete(from, to);
        case 2 -> text.insert(random.nextInt(text.length()), text.substring(from, to));
        case 3 -> text.insert(from, token);
        default -> {
          if (number.find(from)) {
            text.replace(number.start(), number.end(), TOKENS.get(random.nextInt(6)));
          }
        }
      }
    }
    return text.toString().getBytes(ISO_8859_1);
  }
}
