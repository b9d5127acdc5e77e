package io.jobfit.tez.advice;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.tez.run.TezSetting;
import io.jobfit.tez.run.TezSettings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Advice as Hive's {@code SET} statements. */
public enum SetStatements implements SnippetFormat {
  HIVE;

  @Override
  public String extension() {
    return "hql";
  }

  @Override
  public String commentPrefix() {
    return "-- ";
  }

  @Override
  public String line(String key, String value) {
    return "SET " + key + "=" + value.replace(";", "\\;") + ";";
  }

  @Override
  public String of(Map<String, String> settings) {
    StringBuilder text = new StringBuilder();
    settings.forEach(
        (key, value) ->
            text.append(
                    TezSetting.needsNewSession(key)
                        ? "-- Needs a new session: give it with --hiveconf, or in tez-site.xml.\n"
                        : "")
                .append(line(key, value))
                .append('\n'));
    return text.toString();
  }

  @Override
  public Map<String, String> stamps(Recommendation advice) {
    return new TreeMap<>(Map.of(stampKey(), advice.version(), TezSettings.SHOW_SETTINGS, "true"));
  }

  /**
   * The history goes on showing each query's settings, or later queries would seem to have those
   * that a session started with.
   */
  @Override
  public Map<String, String> restoringValues(Recommendation advice) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Recommendation.Change change : advice.changes()) {
      values.put(
          change.setting(),
          change.current().isEmpty()
              ? TezSetting.withKey(change.setting()).orElseThrow().byDefault()
              : change.current());
    }
    values.put(stampKey(), "");
    return values;
  }
}
