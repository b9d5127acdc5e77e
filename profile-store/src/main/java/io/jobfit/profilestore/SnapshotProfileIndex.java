package io.jobfit.profilestore;

import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.mapreduce.features.FeatureIndex;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.features.Ranges;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.snapshot.SnapshotIndex;
import io.jobfit.store.snapshot.SortedFile.KeyRange;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A matcher's view of a snapshot. The default matcher reads only the profiles on its spans. */
record SnapshotProfileIndex(SnapshotIndex index) implements ProfileIndex {
  private static final String FEATURES = "features";
  private static final String BUCKET = "bucket";
  private static final String TERMS = "terms";

  /**
   * What to publish of a profile: itself by its id, and its id by each of its places and with its
   * script's terms.
   */
  static List<Map.Entry<String, byte[]>> entries(Features profile) {
    byte[] id = Codecs.SENTENCE.encode(profile.id());
    List<Map.Entry<String, byte[]>> entries = new ArrayList<>();
    entries.add(
        Map.entry(
            SnapshotIndex.key(FEATURES, profile.id()), MapReduceCodecs.FEATURES.encode(profile)));
    FeatureIndex.bucketsOf(profile)
        .forEach(
            bucket ->
                entries.add(
                    Map.entry(place(bucket, FeatureIndex.position(profile)) + profile.id(), id)));
    if (!profile.terms().isEmpty()) {
      entries.add(
          Map.entry(
              SnapshotIndex.key(TERMS, profile.id()),
              Codecs.SENTENCE.encode(profile.terms() + "\0" + profile.id())));
    }
    return entries;
  }

  /** The sign is flipped, so that keys sort as positions do. */
  private static String place(String bucket, int position) {
    return SnapshotIndex.key(
        BUCKET, bucket + "\0" + HexFormat.of().toHexDigits(position ^ Integer.MIN_VALUE));
  }

  List<Features> withTerms(Predicate<String> wanted) {
    return byId(
        index
            .all(TERMS, Codecs.SENTENCE)
            .map(both -> both.split("\0", 2))
            .filter(both -> wanted.test(both[0]))
            .map(both -> both[1]));
  }

  @Override
  public List<Features> dataflows() {
    return index.all(FEATURES, MapReduceCodecs.FEATURES).toList();
  }

  @Override
  public List<Features> completed(List<Features> profiles) {
    return profiles;
  }

  @Override
  public List<Features> on(List<FeatureIndex.Span> spans) {
    return byId(
        index.within(
            spans.stream()
                .map(
                    span ->
                        new KeyRange(
                            place(span.bucket(), span.from()), place(span.bucket(), span.to() + 1)))
                .toList(),
            Codecs.SENTENCE));
  }

  /** Only the matchers that read every profile anyway ask for them. */
  @Override
  public Ranges ranges() {
    return Ranges.of(dataflows());
  }

  private List<Features> byId(Stream<String> ids) {
    return index.get(FEATURES, ids.toList(), MapReduceCodecs.FEATURES);
  }
}
