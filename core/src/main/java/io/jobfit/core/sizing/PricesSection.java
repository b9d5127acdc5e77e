package io.jobfit.core.sizing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jobfit.core.pricing.NodeCatalogue;
import io.jobfit.core.pricing.Prices;
import io.jobfit.core.pricing.SpotFile;
import io.jobfit.core.pricing.SpotPrices;
import io.jobfit.core.text.Durations;
import io.jobfit.core.text.YamlValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a query's {@code prices}. */
final class PricesSection {
  private static final List<String> KEYS =
      List.of(
          "preset",
          "billing",
          "flat_usd_per_hour",
          "spot",
          "zone",
          "start",
          "service_share",
          "service_usd_per_hour",
          "disk_gb",
          "disk_usd_per_gb_month",
          "master",
          "startup");
  private static final Pattern TIME_OF_DAY = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)");

  private static final String EMR_MASTER = "m5.xlarge";

  private enum Preset {
    EMR
  }

  private enum Billing {
    SECOND,
    HOUR
  }

  private PricesSection() {}

  static Prices read(
      @Nullable YamlValue section, NodeCatalogue catalogue, QueryFileResolver files) {
    if (section == null) {
      return Prices.ON_DEMAND;
    }
    Map<String, YamlValue> fields =
        withPreset(section.isText() ? Map.of("preset", section) : section.fields(KEYS), catalogue);
    needs(fields, "zone", "spot");
    needs(fields, "start", "spot");
    needs(fields, "disk_gb", "disk_usd_per_gb_month");
    needs(fields, "disk_usd_per_gb_month", "disk_gb");
    YamlValue billing = fields.get("billing");
    YamlValue flat = fields.get("flat_usd_per_hour");
    YamlValue spot = fields.get("spot");
    YamlValue startup = fields.get("startup");
    if (flat != null && spot != null) {
      throw flat.error("a flat rate and spot prices exclude each other. Keep one.");
    }
    return new Prices(
        billing != null && billing.choice(List.of(Billing.values())) == Billing.HOUR,
        flat == null ? null : flat.number(0.000001, 1e5),
        spot == null ? null : spot(spot, fields.get("zone"), files),
        startHour(fields.get("start")),
        number(fields.get("service_share"), 2),
        number(fields.get("service_usd_per_hour"), 1e4)
            + number(fields.get("disk_gb"), 1e7)
                * number(fields.get("disk_usd_per_gb_month"), 100)
                / Prices.HOURS_A_MONTH,
        master(fields.get("master"), catalogue),
        startup == null ? 0 : Durations.seconds(startup));
  }

  /** Whatever the query gives replaces the preset's value. */
  private static Map<String, YamlValue> withPreset(
      Map<String, YamlValue> given, NodeCatalogue catalogue) {
    YamlValue preset = given.get("preset");
    if (preset == null) {
      return given;
    }
    String text =
        switch (preset.choice(List.of(Preset.values()))) {
          // EMR's fee is about a quarter of the on-demand price. The disks are an xlarge node's.
          case EMR ->
              "{service_share: 0.25, master: %s, disk_gb: 64, disk_usd_per_gb_month: 0.10}"
                  .formatted(catalogue.find(EMR_MASTER).isPresent() ? EMR_MASTER : "same");
        };
    Map<String, YamlValue> fields =
        new HashMap<>(
            YamlValue.read(preset.where(), new ByteArrayInputStream(text.getBytes(UTF_8)))
                .fields(KEYS));
    fields.putAll(given);
    return fields;
  }

  private static void needs(Map<String, YamlValue> fields, String key, String other) {
    YamlValue value = fields.get(key);
    if (value != null && !fields.containsKey(other)) {
      throw value.error("%s needs %s too.".formatted(key, other));
    }
  }

  private static double number(@Nullable YamlValue value, double most) {
    return value == null ? 0 : value.number(0, most);
  }

  private static SpotPrices spot(
      YamlValue file, @Nullable YamlValue zone, QueryFileResolver files) {
    String path = files.resolve(file.text());
    try (InputStream in = files.open(path)) {
      return SpotFile.read(path, in, zone == null ? null : zone.text());
    } catch (IOException e) {
      throw file.error(
          "%s: %s. A relative path starts from the query's folder."
              .formatted(path, e.getMessage()));
    }
  }

  private static @Nullable Double startHour(@Nullable YamlValue start) {
    if (start == null || start.text().equalsIgnoreCase("any")) {
      return null;
    }
    Matcher time = TIME_OF_DAY.matcher(start.text());
    if (!time.matches()) {
      throw start.error(
          "start is a time of day in UTC, such as 06:00, or any, not \"%s\"."
              .formatted(start.text()));
    }
    return Integer.parseInt(time.group(1)) + Integer.parseInt(time.group(2)) / 60.0;
  }

  private static Prices.Master master(@Nullable YamlValue master, NodeCatalogue catalogue) {
    if (master == null || master.text().equalsIgnoreCase("none")) {
      return Prices.Master.NONE;
    }
    return new Prices.Master(
        true,
        master.text().equalsIgnoreCase("same")
            ? null
            : catalogue
                .find(master.text())
                .orElseThrow(() -> master.error(catalogue.unknown(master.text()))));
  }
}
