package io.jobfit.mapreduce.features;

import java.util.List;

/** The stored profiles, as matchers read them. Any answer may contain more than was asked for. */
public interface ProfileIndex {
  /** All profiles, with their dataflow statistics. */
  List<Features> dataflows();

  /** These profiles, with their static features and costs too. */
  List<Features> completed(List<Features> profiles);

  /** The profiles on these spans of the index, with all but their costs. */
  List<Features> on(List<FeatureIndex.Span> spans);

  Ranges ranges();

  /** Profiles in memory. Every lookup is a full scan. */
  static ProfileIndex of(List<Features> all) {
    record InMemory(List<Features> dataflows, Ranges ranges) implements ProfileIndex {
      @Override
      public List<Features> completed(List<Features> profiles) {
        return profiles;
      }

      @Override
      public List<Features> on(List<FeatureIndex.Span> spans) {
        return dataflows;
      }
    }
    return new InMemory(all, Ranges.of(all));
  }
}
