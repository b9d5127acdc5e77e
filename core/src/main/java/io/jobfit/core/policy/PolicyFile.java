package io.jobfit.core.policy;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.settings.SettingCatalog;
import io.jobfit.core.settings.TunableSetting;
import io.jobfit.core.text.YamlValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a policy from YAML. What the file leaves out keeps its default; an unknown key is an error.
 */
public final class PolicyFile {
  private static final List<String> KEYS =
      List.of(
          "objective",
          "min_gain_percent",
          "memory_headroom_percent",
          "tolerated_slowdown_percent",
          "site_defaults_after_days",
          "pinned_keys",
          "excluded_keys",
          "excluded_families",
          "excluded_queues",
          "profile_new_jobs");

  /** A setting's value, which as the name of a job would pin nothing. */
  private static final Pattern VALUE = Pattern.compile("(?i)-?[\\d.]+|false|no|off|-X.*");

  private PolicyFile() {}

  public static Policy read(Path path, SettingCatalog catalog) {
    Map<String, YamlValue> fields =
        YamlValue.read(path)
            .fields(
                Stream.concat(KEYS.stream(), catalog.permissions().stream().map(Permission::key))
                    .distinct()
                    .toList());
    YamlValue objective = fields.get("objective");
    YamlValue days = fields.get("site_defaults_after_days");
    Map<String, Patterns> allowed = new HashMap<>();
    for (Permission permission : catalog.permissions()) {
      if (fields.containsKey(permission.key())) {
        allowed.put(permission.key(), jobs(fields.get(permission.key())));
      }
    }
    return new Policy(
        objective == null
            ? Policy.DEFAULT.objective()
            : objective.choice(List.of(Objective.values())),
        share(fields.get("min_gain_percent"), 0, 99, Policy.DEFAULT.minGain()),
        share(fields.get("memory_headroom_percent"), 10, 1000, Policy.DEFAULT.memoryHeadroom()),
        share(
            fields.get("tolerated_slowdown_percent"), 0, 1000, Policy.DEFAULT.toleratedSlowdown()),
        days == null
            ? Policy.DEFAULT.siteDefaultsAfterDays()
            : days.wholeNumber(0, ReportingPeriod.MOST_DAYS),
        pinned(fields.get("pinned_keys"), catalog),
        excluded(fields.get("excluded_keys"), catalog),
        patterns(fields.get("excluded_families")),
        patterns(fields.get("excluded_queues")),
        allowed,
        jobs(fields.get("profile_new_jobs")));
  }

  private static double share(@Nullable YamlValue percent, int least, int most, double otherwise) {
    return percent == null ? otherwise : percent.number(least, most) / 100;
  }

  private static Map<TunableSetting, Patterns> pinned(
      @Nullable YamlValue value, SettingCatalog catalog) {
    Map<TunableSetting, Patterns> pinned = new HashMap<>();
    if (value == null) {
      return pinned;
    }
    value
        .entries()
        .forEach(
            (key, jobs) -> {
              if (jobs.items().stream().allMatch(job -> VALUE.matcher(job.text()).matches())) {
                throw jobs.error(
                    "name the jobs in which %s is pinned, or \"*\" for all. A pin takes no value."
                        .formatted(key));
              }
              for (TunableSetting setting : settings(key, jobs, catalog)) {
                List<String> globs = new ArrayList<>(jobs(jobs).globs());
                globs.addAll(pinned.getOrDefault(setting, Patterns.NONE).globs());
                pinned.put(setting, new Patterns(globs));
              }
            });
    return pinned;
  }

  private static Set<TunableSetting> excluded(@Nullable YamlValue value, SettingCatalog catalog) {
    Set<TunableSetting> excluded = new HashSet<>();
    if (value != null) {
      value.items().forEach(item -> excluded.addAll(settings(item.text(), item, catalog)));
    }
    return excluded;
  }

  /** A mistyped key would silently protect nothing, so each must name a setting. */
  private static List<TunableSetting> settings(
      String glob, YamlValue where, SettingCatalog catalog) {
    Patterns pattern = new Patterns(List.of(glob));
    List<TunableSetting> settings =
        catalog.settings().stream()
            .filter(setting -> setting.keys().stream().anyMatch(pattern::match))
            .toList();
    if (settings.isEmpty()) {
      String hint =
          catalog
              .nearestKey(glob)
              .map(key -> "Did you mean " + key + "?")
              .orElse("It is never advised, so remove it.");
      throw where.error("\"%s\" is no setting that jobfit tunes. %s".formatted(glob, hint));
    }
    return settings;
  }

  /** True for all jobs, false for none, or their names. */
  private static Patterns jobs(@Nullable YamlValue value) {
    Patterns patterns = patterns(value);
    String only = patterns.globs().size() == 1 ? patterns.globs().get(0) : "";
    return switch (only.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> Patterns.ALL;
      case "false", "no", "off" -> Patterns.NONE;
      default -> patterns;
    };
  }

  private static Patterns patterns(@Nullable YamlValue value) {
    return value == null
        ? Patterns.NONE
        : new Patterns(value.items().stream().map(YamlValue::text).toList());
  }
}
