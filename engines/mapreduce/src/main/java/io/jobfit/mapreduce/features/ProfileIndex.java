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
    Ranges ranges = Ranges.of(all);
    return new ProfileIndex() {
      @Override
      public List<Features> dataflows() {
        return all;
      }

      @Override
      public List<Features> completed(List<Features> profiles) {
        return profiles;
      }

      @Override
      public List<Features> on(List<FeatureIndex.Span> spans) {
        return all;
      }

      @Override
      public Ranges ranges() {
        return ranges;
      }
    };
  }
}
