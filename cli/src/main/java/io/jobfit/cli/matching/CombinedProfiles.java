package io.jobfit.cli.matching;

import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The profiles of several sources, in the order of their ids. Of two with one id, the later
 * source's counts.
 */
final class CombinedProfiles implements ProfileIndex {
  private final List<ProfileIndex> sources;
  private @Nullable List<Features> all;

  /** Each must give whole profiles. */
  CombinedProfiles(List<ProfileIndex> sources) {
    this.sources = sources;
  }

  static List<Features> distinct(Stream<List<Features>> found) {
    Map<String, Features> byId = new TreeMap<>();
    found.flatMap(List::stream).forEach(profile -> byId.put(profile.id(), profile));
    return List.copyOf(byId.values());
  }

  @Override
  public List<Features> dataflows() {
    if (all == null) {
      all = distinct(sources.stream().map(ProfileIndex::dataflows));
    }
    return all;
  }

  @Override
  public List<Features> completed(List<Features> profiles) {
    return profiles;
  }

  @Override
  public List<Features> on(List<FeatureIndex.Span> spans) {
    return distinct(sources.stream().map(source -> source.on(spans)));
  }

  @Override
  public Ranges ranges() {
    return Ranges.of(dataflows());
  }
}
