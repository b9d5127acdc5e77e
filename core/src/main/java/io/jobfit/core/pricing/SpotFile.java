package io.jobfit.core.pricing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.jobfit.core.BadInputException;
import io.jobfit.core.pricing.SpotPrices.Quote;
import io.jobfit.core.text.CsvRow;
import io.jobfit.core.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@code aws ec2 describe-spot-price-history} prints. Only Linux prices count. */
public final class SpotFile {
  private static final String MAKE =
      "Make it with: aws ec2 describe-spot-price-history --output json";
  private static final Instant FIRST = Instant.parse("2009-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("2100-01-01T00:00:00Z");

  /** Its offset may be Z, +00, +0000 or +00:00. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private SpotFile() {}

  /** With no zone given, the zones are averaged. */
  public static SpotPrices read(String file, InputStream in, @Nullable String zone)
      throws IOException {
    List<Quote> quotes = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(in)) {
      Map<String, String> fields = new HashMap<>();
      int line = 1;
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          line = json.currentTokenLocation().getLineNr();
          fields.clear();
        } else if (token.isScalarValue() && json.currentName() != null) {
          fields.put(json.currentName().toLowerCase(Locale.ROOT), json.getText().strip());
        } else if (token == JsonToken.END_OBJECT) {
          boolean linux =
              fields
                  .getOrDefault("productdescription", "Linux")
                  .toLowerCase(Locale.ROOT)
                  .startsWith("linux");
          if (linux && (fields.containsKey("instancetype") || fields.containsKey("spotprice"))) {
            quotes.add(quote(new CsvRow(file + ":" + line, fields)));
          }
          fields.clear();
        }
      }
    } catch (JsonProcessingException e) {
      throw new BadInputException(
          "%s:%d: not valid JSON. %s"
              .formatted(file, e.getLocation() == null ? 1 : e.getLocation().getLineNr(), MAKE),
          e);
    }
    if (quotes.isEmpty()) {
      throw new BadInputException(file + ":1: it has no spot price for Linux. " + MAKE);
    }
    List<Quote> inZone =
        quotes.stream()
            .filter(quote -> zone == null || zone.equalsIgnoreCase(quote.zone()))
            .toList();
    if (inZone.isEmpty()) {
      throw new BadInputException(
          "%s:1: it has no price in the zone %s. %s"
              .formatted(
                  file,
                  zone,
                  Spelling.hint(
                      String.valueOf(zone),
                      quotes.stream().map(Quote::zone).distinct().sorted().toList())));
    }
    return SpotPrices.of(file, inZone);
  }

  private static Quote quote(CsvRow entry) {
    Instant time;
    try {
      time = OffsetDateTime.parse(entry.text("timestamp").replace(' ', 'T'), TIME).toInstant();
    } catch (DateTimeParseException e) {
      time = Instant.MIN;
    }
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw entry.error(
          "\"%s\" is no time of a spot price. Write it as 2026-07-01T06:00:00Z."
              .formatted(entry.text("timestamp")));
    }
    return new Quote(
        entry.text("instancetype").toLowerCase(Locale.ROOT),
        entry.has("availabilityzone") ? entry.text("availabilityzone") : "",
        time.getEpochSecond(),
        entry.number("spotprice", 0.00001, 1e5));
  }
}
