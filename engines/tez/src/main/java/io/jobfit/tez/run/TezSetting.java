package io.jobfit.tez.run;

import io.jobfit.core.BadInputException;
import io.jobfit.core.settings.TunableSetting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings that jobfit models, with their defaults and least values. */
public enum TezSetting implements TunableSetting {
  /** Unless it is above 0, MapReduce's keys for maps give the container and its options. */
  CONTAINER_MB("hive.tez.container.size", "-1", -1),
  JAVA_OPTIONS("hive.tez.java.opts", "", 0),
  SORT_MB("tez.runtime.io.sort.mb", "100", 1),
  UNORDERED_MB("tez.runtime.unordered.output.buffer.size-mb", "100", 1),
  MAP_JOIN_BYTES("hive.auto.convert.join.noconditionaltask.size", "10000000", -1),
  MIN_GROUP_BYTES("tez.grouping.min-size", "52428800", 1),
  MAX_GROUP_BYTES("tez.grouping.max-size", "1073741824", 1),
  BYTES_PER_REDUCER("hive.exec.reducers.bytes.per.reducer", "256000000", 1),
  MAX_REDUCERS("hive.exec.reducers.max", "1009", 1),
  REUSE("tez.am.container.reuse.enabled", "true", 0);

  private static final Pattern SMALL = Pattern.compile("-?\\d{1,8}");
  private static final Pattern LARGE = Pattern.compile("-?\\d{1,18}");

  private final String key;
  private final String byDefault;
  private final int least;

  TezSetting(String key, String byDefault, int least) {
    this.key = key;
    this.byDefault = byDefault;
    this.least = least;
  }

  public static Optional<TezSetting> withKey(String key) {
    return Stream.of(values()).filter(setting -> setting.key.equals(key)).findFirst();
  }

  /** The master reads such a key once, when its session starts. */
  public static boolean needsNewSession(String key) {
    return key.startsWith("tez.am.");
  }

  public String key() {
    return key;
  }

  public String byDefault() {
    return byDefault;
  }

  @Override
  public List<String> keys() {
    return List.of(key);
  }

  @Override
  public boolean isSuggestedForTypos() {
    return true;
  }

  @Override
  public Optional<TunableSetting> steers() {
    return Optional.empty();
  }

  boolean accepts(String value) {
    return switch (this) {
      case JAVA_OPTIONS -> true;
      case REUSE -> value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
      default ->
          (key.endsWith("mb") || this == CONTAINER_MB || this == MAX_REDUCERS ? SMALL : LARGE)
                  .matcher(value)
                  .matches()
              && Long.parseLong(value) >= least;
    };
  }

  @Override
  public void check(String spelling, String value) {
    if (!accepts(value.strip())) {
      throw new BadInputException(
          "%s must be %s, but is \"%s\"."
              .formatted(
                  key,
                  this == REUSE ? "true or false" : "a whole number of at least " + least,
                  value));
    }
  }
}
