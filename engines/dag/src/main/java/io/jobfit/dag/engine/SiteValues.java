package io.jobfit.dag.engine;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.sitewide.InheritedSettings;
import io.jobfit.core.sitewide.SiteAdvice;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What some runs have left to their site file. A log does not tell that file from a program's own
 * settings, so the file is taken to have what most families show.
 *
 * @param latest what each family's latest run showed, of the families that ran last
 * @param executorMs how long executors ran, by the values that they showed
 */
record SiteValues(
    DagSiteDefaults<?> file, Map<String, Sighting> latest, Map<Overrides, Long> executorMs)
    implements InheritedSettings {
  private static final int MOST_FAMILIES = 200;

  record Sighting(String family, long startMs, String jobId, Overrides values)
      implements Serializable {
    private static final Comparator<Sighting> OLDEST_FIRST =
        Comparator.comparingLong(Sighting::startMs).thenComparing(Sighting::jobId);
  }

  @Override
  public InheritedSettings merge(InheritedSettings more) {
    SiteValues other = (SiteValues) more;
    Map<String, Sighting> both = new HashMap<>();
    Stream.concat(latest.values().stream(), other.latest.values().stream())
        .sorted(Sighting.OLDEST_FIRST.reversed())
        .takeWhile(one -> both.size() < MOST_FAMILIES)
        .forEachOrdered(one -> both.putIfAbsent(one.family(), one));
    Map<Overrides, Long> sum = new HashMap<>(executorMs);
    other.executorMs.forEach((values, ms) -> sum.merge(values, ms, Long::sum));
    return new SiteValues(file, both, sum);
  }

  @Override
  public InheritedSettings withoutUsage() {
    return new SiteValues(file, latest, Map.of());
  }

  @Override
  public String fingerprint() {
    return values().toString();
  }

  @Override
  public void write(Encoder out) throws IOException {
    out.map(
        new TreeMap<>(latest),
        Encoder::text,
        (to, one) ->
            write(to.text(one.family()).number(one.startMs()).text(one.jobId()), one.values()));
    out.map(executorMs, SiteValues::write, Encoder::number);
  }

  private static void write(Encoder out, Overrides values) throws IOException {
    out.map(values.byKey(), Encoder::text, Encoder::text);
  }

  static SiteValues read(DagSiteDefaults<?> file, Decoder in) throws IOException {
    return new SiteValues(
        file,
        in.map(
            Decoder::text,
            from -> new Sighting(from.text(), from.number(), from.text(), readValues(from))),
        in.map(SiteValues::readValues, Decoder::number));
  }

  private static Overrides readValues(Decoder in) throws IOException {
    return new Overrides(in.map(Decoder::text, Decoder::text));
  }

  /** Empty unless over half of the families agree. */
  Optional<Overrides> values() {
    return latest.values().stream()
        .collect(Collectors.groupingBy(Sighting::values, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(one -> 2 * one.getValue() > latest.size())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  @Override
  public List<SiteAdvice.SettingChange> candidate(String taskType, int position) {
    Overrides now = values().orElseThrow();
    return file.candidates(now).get(position).byKey().entrySet().stream()
        .map(
            one ->
                new SiteAdvice.SettingChange(
                    one.getKey(), now.byKey().getOrDefault(one.getKey(), ""), one.getValue()))
        .toList();
  }
}
