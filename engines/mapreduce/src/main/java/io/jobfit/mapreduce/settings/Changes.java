package io.jobfit.mapreduce.settings;

import io.jobfit.core.BadInputException;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.settings.JvmOptions;
import io.jobfit.core.text.Quantity;
import io.jobfit.mapreduce.run.JobConf;
import io.jobfit.mapreduce.run.Run.Generation;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New values for some settings. */
@SuppressWarnings("EnumOrdinal") // The search reads these millions of times.
public final class Changes {
  private static final Setting[] SETTINGS = Setting.values();
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?[fF]?");
  private static final Pattern HIVE_SIZE = Pattern.compile("(?i)(\\d+) ?([kmgt])b?");

  private static final Pattern YARN_SIZE = Pattern.compile("(\\d{1,15}) ?(k|[MGT]|[KMGT]i)");
  public static final Changes NONE = new Changes(unset());

  private final double[] values;

  private Changes(double[] values) {
    this.values = values;
  }

  /**
   * Every modelled setting of a whole job configuration. One that it lacks goes back to its
   * default.
   *
   * @throws BadInputException if Hadoop would reject a value
   */
  public static Changes ofWhole(JobConf conf, Generation generation) {
    Changes changes = NONE;
    Settings defaults = Settings.defaults(generation);
    for (Setting setting : SETTINGS) {
      String key = keyFor(conf, setting, generation);
      String text = conf.text(key);
      changes =
          changes.with(setting, text == null ? defaults.get(setting) : parse(setting, key, text));
    }
    return changes;
  }

  /** The values of some advice. */
  public static Changes of(List<Recommendation.Change> advice) {
    Changes all = NONE;
    for (Recommendation.Change change : advice) {
      all =
          all.withTyped(
              Setting.setBy(change.setting()).get(0), change.setting(), change.recommended());
    }
    return all;
  }

  /** Every setting, to its value in these. */
  public static Changes to(Settings settings) {
    return new Changes(Arrays.stream(SETTINGS).mapToDouble(settings::get).toArray());
  }

  /** The settings that a configuration has, without those that cannot be read. */
  static Changes readable(JobConf conf, Generation generation) {
    double[] values = unset();
    for (Setting setting : SETTINGS) {
      String text = conf.text(keyFor(conf, setting, generation));
      double value = text == null ? Double.NaN : valueOf(setting, text);
      if (!Double.isNaN(value) && setting.objection(value).isEmpty()) {
        values[setting.ordinal()] = value;
      }
    }
    return new Changes(values);
  }

  /**
   * The key that decides a setting. Hadoop 1 knows only its own spelling, so that comes first, and
   * so do YARN's resource keys.
   */
  public static @Nullable String keyIn(JobConf conf, Setting setting, Generation generation) {
    List<String> keys = setting.keys();
    int first =
        setting.type == Setting.ValueType.CONTAINER ? 1 : keys.indexOf(setting.key(generation));
    for (int i = first; i < keys.size(); i++) {
      if (conf.entry(keys.get(i)) != null) {
        return keys.get(i);
      }
    }
    return conf.entry(keys.get(0)) == null ? null : keys.get(0);
  }

  /** The key that decides a setting, or else the one that would. */
  public static String keyFor(JobConf conf, Setting setting, Generation generation) {
    return Objects.requireNonNullElse(keyIn(conf, setting, generation), setting.key(generation));
  }

  /**
   * Adds a value as the user typed it.
   *
   * @throws BadInputException if Hadoop would reject it
   */
  public Changes withTyped(Setting setting, String key, String text) {
    return with(setting, parse(setting, key, text.strip()));
  }

  /**
   * Adds keys and values as the user typed them, in their order. A key that is not modelled adds
   * nothing.
   *
   * @throws BadInputException if Hadoop would reject a value
   */
  public Changes withTyped(List<Map.Entry<String, String>> typed) {
    Changes all = this;
    for (Map.Entry<String, String> one : typed) {
      for (Setting setting : Setting.setBy(one.getKey())) {
        all = all.withTyped(setting, one.getKey(), one.getValue());
      }
    }
    return all;
  }

  public Changes with(Setting setting, double value) {
    double[] changed = values.clone();
    changed[setting.ordinal()] = value;
    return new Changes(changed);
  }

  /** These changes, and then the later ones. */
  public Changes with(Changes later) {
    return new Changes(later.over(values));
  }

  public Changes without(Setting setting) {
    return with(setting, Double.NaN);
  }

  public boolean has(Setting setting) {
    return !Double.isNaN(get(setting));
  }

  /** The new value, or NaN. */
  public double get(Setting setting) {
    return values[setting.ordinal()];
  }

  public List<Setting> settings() {
    return Arrays.stream(SETTINGS).filter(this::has).toList();
  }

  double[] over(double[] earlier) {
    double[] result = earlier.clone();
    for (int i = 0; i < result.length; i++) {
      if (!Double.isNaN(values[i])) {
        result[i] = values[i];
      }
    }
    return result;
  }

  /** A number or flag as a configuration file has it. */
  public static String text(Setting setting, double value) {
    return setting.type == Setting.ValueType.FLAG
        ? String.valueOf(value != 0)
        : Quantity.plain(value);
  }

  private static double parse(Setting setting, String key, String text) {
    double value = valueOf(setting, text);
    if (Double.isNaN(value)) {
      String wanted = setting.type == Setting.ValueType.FLAG ? "true or false" : "a plain number";
      throw new BadInputException("%s must be %s, not \"%s\".".formatted(key, wanted, text));
    }
    String objection = setting.objection(value).orElse(null);
    if (objection != null) {
      throw new BadInputException("%s %s, not %s.".formatted(key, objection, text));
    }
    return value;
  }

  private static double valueOf(Setting setting, String text) {
    return switch (setting.type) {
      case CLASS -> text.isEmpty() ? 0 : 1;
      case CODEC -> CodecType.ofClass(text).ordinal();
      case HEAP -> new JvmOptions(text).maxHeapMb();
      case FLAG ->
          switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> 1;
            case "false" -> 0;
            default -> Double.NaN;
          };
      case WHOLE, FRACTION, CONTAINER -> number(setting, text);
    };
  }

  private static double number(Setting setting, String text) {
    if (NUMBER.matcher(text).matches()) {
      return Double.parseDouble(text);
    }
    Matcher resource = YARN_SIZE.matcher(text);
    if (setting.type == Setting.ValueType.CONTAINER && resource.matches()) {
      String unit = resource.group(2).toUpperCase(Locale.ROOT);
      double bytes =
          Math.pow(unit.length() == 2 ? 1024 : 1000, "KMGT".indexOf(unit.charAt(0)) + 1.0);
      return Math.floor(Double.parseDouble(resource.group(1)) * bytes / (1 << 20));
    }
    Matcher size = HIVE_SIZE.matcher(text);
    if (setting == Setting.HIVE_BYTES_PER_REDUCER && size.matches()) {
      int power = "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
      return Double.parseDouble(size.group(1)) * Math.pow(1024, power);
    }
    return Double.NaN;
  }

  private static double[] unset() {
    double[] values = new double[SETTINGS.length];
    Arrays.fill(values, Double.NaN);
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Changes that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return settings().stream().map(s -> s + "=" + text(s, get(s))).toList().toString();
  }
}
